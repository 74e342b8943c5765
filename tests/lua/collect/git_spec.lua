-- `ordo collect --git`. python_spec.lua measures a commit of a Python project.
local checkouts = require "support.checkouts"
local files = require "ordo.util.files"
local folders = require "ordo.collect.folders"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local recipe = require "ordo.collect.recipe"

describe("ordo collect --git #tools #unsanitized #needs:git #needs:javac #needs:mvn", function()
  local checkout, project

  -- The project is in a folder of the repository. Its second commit forgets to round up.
  setup(function()
    checkout = checkouts.new "repository"
    project = checkout .. "/stock"
    folders.copy("tests/fixtures/projects/maven-junit4", project)
    checkouts.commit(checkout, "v1")
    local source = project .. "/src/main/java/shop/Stock.java"
    files.write(source, (files.read(source):gsub("missing %+ 3", "missing")))
    checkouts.commit(checkout, "v2")
    files.write(source, "not committed, and not Java")
  end)

  it("finds the fault between two commits of a Maven project, and touches nothing", function()
    local before, corpus = checkouts.state(checkout), host.folder()
    -- As in a hook, where git would act on the user's index wherever it is run.
    local git_folder = checkout .. "/.git"
    local environment = { GIT_DIR = git_folder, GIT_INDEX_FILE = git_folder .. "/index" }
    local outcome = host.run({
      "collect", "--git", project, "v1", "HEAD", "--out", corpus, "--faults", "regression",
      "--mutants", "0",
    }, { environment = environment })
    assert(outcome.ok, outcome.errors)
    assert.equal(before, checkouts.state(checkout))

    local subject = ordo.corpus(corpus)[1]
    local faults = subject:faults "regression"
    local head = checkouts.git(checkout, "rev-parse", "HEAD")
    assert.equal("stock v1-" .. head:sub(1, 8), subject.name)
    assert.equal("stock", subject:facts().library)
    assert.same({ "shop.Stock" }, faults:units())
    assert.same({ "shop.RefillTest#boxes" }, lists.pick(faults:tests(), faults:column(1)))
  end)

  it("refuses a partial clone that lacks a commit's files", function()
    local clone = files.absolute(host.folder()) .. "/partial"
    checkouts.git(checkout, "config", "uploadpack.allowFilter", "true")
    checkouts.git(checkout, "clone", "--filter=blob:none", "file://" .. checkout, clone)
    local outcome =
      host.run { "collect", "--out", host.folder(), "--git", clone .. "/stock", "v1", "v2" }
    assert.equal(1, outcome.code)
    assert.matches("lacks files of v1, such as stock/src/main/java/shop/Stock.java", outcome.errors)
  end)

  it("takes a recipe's folder as relative to the recipe", function()
    local path = files.split(checkout) .. "/recipe.json"
    files.write(path, [=[{ "recipe": 1, "libraries": [
      { "library": "repository/stock", "source": "git", "pairs": [["v1", "v2"]] } ] }]=])
    local request = recipe.read(path)[1]
    assert.same({ "stock", "java", checkouts.git(checkout, "rev-parse", "v1") },
      { request.project, request.language, request.old.id })
  end)

  it("says what is wrong with a request", function()
    for expected, arguments in pairs {
      ["is not in a git repository"] = { host.folder(), "v1", "v2" },
      ["has no commit 'v3'"] = { project, "v1", "v3" },
      ["the old and the new commit are both"] = { project, "v2", "HEAD" },
      ["has no pom.xml, pyproject.toml or setup.py"] = { checkout, "v1", "v2" },
      ["leave out what is for Python"] = { project, "v1", "--with", "pytz" },
      ["one version or two"] = { project },
    } do
      local outcome =
        host.run { "collect", "--out", host.folder(), "--git", table.unpack(arguments) }
      assert.equal(1, outcome.code)
      assert.matches(expected, outcome.errors, 1, true)
    end
  end)
end)
