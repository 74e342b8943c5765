-- What `make dist` writes, tried away from the checkout and from the build's libraries.
local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"
local process = require "ordo.util.process"

local function run(command, options)
  local outcome = process.run(command, options)
  assert(outcome.ok, outcome.output .. outcome.errors)
  return outcome.output
end

local function only_file(folder, pattern)
  local found = ordo.lists.filter(files.list(folder), function(name) return name:find(pattern) end)
  assert(#found == 1, ("%d files in %s match %s"):format(#found, folder, pattern))
  return files.absolute(folder .. "/" .. found[1])
end

local function unpack_archive(folder, into)
  files.make_folder(into)
  run { "tar", "xf", only_file(folder, "%.tar%.gz$"), "--strip-components=1", "-C", into }
  return into .. "/bin/ordo"
end

-- The parts of the C library, by the names that they had before version 2.34 joined some of them.
local C_LIBRARY = { libc = true, libm = true, libdl = true, libpthread = true }

-- A root file system with nothing but the C library, and a function that runs a program in it.
local function bare_root(executable, root)
  for path in run { "ldd", executable }:gmatch "(/%S+) %(0x" do
    local name = path:match "([^/.]*)[^/]*$"
    assert(C_LIBRARY[name] or name:find "^ld%-linux", "the executable needs " .. path)
    run { "install", "-D", path, root .. path }
  end
  files.make_folder(root .. "/tmp")
  return function(...)
    return process.run { "unshare", "--map-root-user", "--root", root, "--wd", "/tmp", ... }
  end
end

-- Prints the order that each built-in technique gives one real subject, and that order's score.
-- Those that read source text are left out, since they would download it with Maven.
local ORDERS = [[
  local subject = ordo.corpus "java-releases"[1]
  for _, name in ipairs(ordo.lists.sorted_keys(ordo.techniques)) do
    local technique = ordo.techniques[name]
    local reads_text = ordo.lists.set(technique.needs or {}).sources
    if not technique.bound and not reads_text and not technique:lacks(subject) then
      local order = technique(subject, { seed = 1 })
      local apfd = ordo.apfd(order, subject:faults "regression")
      print(name, ("%a"):format(apfd), table.concat(order:list(), " "))
    end
  end]]

describe("make dist #tools #unsanitized #needs:venv", function()
  local orders
  setup(function()
    run { "make", "dist" }
    orders = run { "build/ordo", "-e", ORDERS }
    assert.matches("\nsoonest\t0x", orders)
  end)

  it("writes an archive that needs only the C library #needs:unshare", function()
    local root = host.folder()
    local inside = bare_root(unpack_archive("build/dist", root .. "/any where"), root)
    local ordered = inside("/any where/bin/ordo", "-e", ORDERS)
    assert.equal(orders, ordered.output, ordered.errors)
    local studied = inside("/any where/bin/ordo",
      "/any where/share/ordo/scripts/examples/own_technique.lua", "--quick")
    assert(studied.ok, studied.errors)
    assert.equal(run { "ls", "-R", "corpora" },
      (run({ "ls", "-R", "corpora" }, { folder = root .. "/any where/share/ordo" })
        :gsub("left%-out.txt\n", "")))
  end)

  it("writes an executable in which C modules find Lua", function()
    local executable = unpack_archive("build/dist", host.folder())
    assert.equal("table\n", run { executable, "-e", "print(type(require 'term.core'))" })
  end)

  it("writes a small wheel, which says how to get a large corpus #needs:unshare", function()
    local wheel, root = only_file("build/dist", "%-manylinux_2_28_.*%.whl$"), host.folder()
    assert.is_true(#files.read(wheel) < 20e6)
    run { "python3", "-m", "venv", root .. "/venv" }
    run { root .. "/venv/bin/pip", "install", "--no-index", wheel }
    local inside = bare_root(root .. "/venv/bin/ordo", root)
    assert.equal(orders, inside("/venv/bin/ordo", "-e", ORDERS).output)

    local count = "print(#ordo.corpus 'java-wide')"
    assert.matches("Copy the folder corpora/java-wide into /venv/share/ordo/corpora",
      inside("/venv/bin/ordo", "-e", count).errors, 1, true)
    run { "cp", "-r", "corpora/java-wide", root .. "/venv/share/ordo/corpora" }
    assert.equal(#ordo.corpus "java-wide" .. "\n", inside("/venv/bin/ordo", "-e", count).output)
  end)

  it("gives the same orders on aarch64 #needs:aarch64-linux-gnu-gcc #needs:qemu-aarch64-static",
    function()
      only_file("build/dist/aarch64", "%-manylinux_2_28_aarch64%.whl$")
      local executable = unpack_archive("build/dist/aarch64", host.folder())
      assert.equal(orders,
        run { "qemu-aarch64-static", "-L", "/usr/aarch64-linux-gnu", executable, "-e", ORDERS })
    end)
end)

describe("pip #tools #unsanitized #needs:venv #needs:git-history", function()
  it("builds and installs the last commit from a git URL", function()
    local venv = host.folder()
    run { "python3", "-m", "venv", venv }
    run { venv .. "/bin/pip", "install", "git+file://" .. files.absolute "." }
    local ask = { venv .. "/bin/ordo", "-e", "print(ordo.corpus 'java-releases'.path)" }
    assert.equal(venv .. "/share/ordo/corpora/java-releases\n", run(ask, { folder = "/" }))
  end)
end)
