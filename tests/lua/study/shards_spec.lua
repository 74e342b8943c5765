local files = require "ordo.util.files"
local grid = require "ordo.study.grid"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local process = require "ordo.util.process"
local studies = require "support.studies"

describe("shards #unsanitized", function()
  local work, reference
  before_each(function()
    work = studies.workspace()
    reference = work:reference()
  end)

  local function shard(part, ...)
    return work:succeed("study.lua", "--out", "out", "--shard", part, ...)
  end

  local function all_three()
    for _, part in ipairs { "2/3", "3/3", "1/3" } do
      assert.equal("", shard(part).output)
    end
    return work:cells_run()
  end

  it("merge into the bytes of one run, the merge running the study that they could not", function()
    assert.equal(18, all_three())
    assert.equal(work:read "reference/report.txt", work:succeed("merge", "out").output)
    assert.equal(24, work:cells_run())
    assert.same(reference, work:tree "out")
  end)

  it("run a dependent study when started again", function()
    assert.same({ 18, 24, 0 }, { all_three(), all_three(), all_three() })
    work:succeed("merge", "out")
    assert.equal(0, work:cells_run())
    assert.same(reference, work:tree "out")
  end)

  it("merge from separate folders, with the script moved and its options remembered", function()
    reference = work:reference("--quick", "--seed", "3")
    work:succeed("study.lua", "--quick", "--out", "a", "--shard", "1/2", "--seed", "3")
    work:succeed("study.lua", "--quick", "--out", "b", "--shard=2/2", "--seed=3", "--jobs", "1")
    work:write("moved/study.lua", studies.SCRIPT)
    files.remove(work:path "study.lua")
    assert.matches("name it with %-%-script", work:refusal("merge", "a", "b"))
    work:succeed("merge", "b", "a", "--out", "out", "--script", "moved/study.lua")
    assert.same(reference, work:tree "out")
  end)

  it("work for a script that declares no options, and do independent studies together", function()
    work:write("study.lua", [[
      local function run(_, _, rng)
        io.open("ran.log", "a"):write "\n":close()
        return { x = rng:float() }
      end
      local a = ordo.study { grid = { k = 2 }, run = run }
      local b = ordo.study { grid = { j = 7 }, run = run }
      print(a:append(b))
    ]])
    local whole = work:succeed "study.lua".output
    assert.same({ 9, 9 }, { work:cells_run(), all_three() })
    assert.equal(whole, work:succeed("merge", "out").output)
    assert.equal(0, work:cells_run())
    assert.matches("add %-%-out DIR", work:refusal("study.lua", "--shard", "1/2"))
  end)

  it("are named when missing or unfinished", function()
    assert.matches("no shards in", work:refusal("merge", "reference"))
    shard "1/4"
    work:write("hook", [[os.execute "kill -KILL $(cut -d ' ' -f 4 /proc/$PPID/stat)"]])
    work:ordo("study.lua", "--out", "out", "--shard", "3/4", "--jobs", "1")
    assert.matches("shard 3/4 has not finished\n  shard 2/4 is missing\n  shard 4/4 is missing",
      work:refusal("merge", "out"))
    work:write("out/.journal/shard-1-of-4", work:read "out/.journal/shard-1-of-4" .. "x")
    assert.matches("damaged.*shard 1/4 is missing", work:refusal("merge", "out"))
  end)

  it("are named when from another script, corpus, seed or split", function()
    work:write("study.lua", studies.SCRIPT .. "-- edited")
    shard "1/5"
    work:write("study.lua", studies.SCRIPT)
    shard("2/5", "--seed", "2")
    shard "3/5"
    shard "4/5"
    shard "1/2"
    work:write("subjects", "7")
    shard "5/5"
    local message = work:refusal("merge", "out")
    assert.matches("shard 1/5 is from another script than shard 3/5", message)
    assert.matches("shard 2/5 is from other options or another seed", message)
    assert.matches("shard 5/5 is from another corpus", message)
    assert.matches("shard 1/2 is from a split into 2", message)
  end)

  it("are refused when the script or corpus has changed since", function()
    all_three()
    work:write("subjects", "7")
    assert.matches("shard 1/3 is from another corpus", work:refusal("merge", "out"))
    work:write("study.lua", "io.open('obeyed', 'w')")
    assert.matches("from another script", work:refusal("merge", "out"))
    assert.is_false(files.is_file(work:path "obeyed"))
  end)

  it("carry a failed cell into the report, as one run does", function()
    work:write("hook", "local _, s, c = ...; assert(s.version ~= '1' or c.weight ~= 1, 'boom')")
    local whole = work:ordo("study.lua", "--out", "whole")
    assert.matches("boom", work:refusal("study.lua", "--out", "out", "--shard", "1/2"))
    shard "2/2"
    local merged = work:ordo("merge", "out")
    assert.same({ 1, whole.output }, { merged.code, merged.output })
    assert.matches("boom", merged.errors)
    assert.equal(work:tree "whole"["scores.results"], work:tree "out"["scores.results"])
  end)

  it("run under GNU parallel, as the manual shows #needs:parallel #tools", function()
    local recipe = files.read "docs/clusters.md":match "```sh\n(parallel .-)```"
    local bin = files.split(require "ordo.util.places".executable())
    local outcome = process.run({ "sh", "-ec", recipe }, {
      folder = work.folder,
      environment = { PATH = bin .. ":" .. os.getenv "PATH", HOME = work.folder },
    })
    assert(outcome.ok, outcome.errors)
    assert.same(reference, work:tree "out")
  end)
end)

describe("dealing cells to shards", function()
  it("is even, and splits a subject only when there are few", function()
    local rng = ordo.rng(1)
    for _ = 1, 100 do
      local count, cells, shards = rng:integer(40), rng:integer(30), rng:integer(12)
      local dealt = grid.new(lists.map(lists.range(count), function(n)
        return { project = "p", version = tostring(n) }
      end), { k = cells })
      local loads = lists.map(lists.range(shards), function() return 0 end)
      for index = 1, dealt.count do
        local shard = dealt:shard_of(index, shards)
        loads[shard] = loads[shard] + 1
        assert(count < 4 * shards or shard == dealt:shard_of(index - (index - 1) % cells, shards))
      end
      assert.is_true(math.max(table.unpack(loads)) <= 1.25 * dealt.count / shards + shards)
    end
  end)
end)

describe("--slurm, with a stand-in for sbatch #unsanitized", function()
  -- It only notes each job; the test runs them. `make test-slurm` uses the real one.
  local SBATCH = '#!/bin/sh\nn=$(ls "$JOBS" | wc -l)\n{ echo "# $*"; cat; } > "$JOBS/$n"\necho $n\n'
  local HOSTILE = "a b'$(touch x)`touch x`;%j"
  local work

  before_each(function()
    work = studies.workspace(nil, HOSTILE)
    work:write("bin/sbatch", SBATCH)
    files.make_folder(work:path "jobs")
    process.run { "chmod", "+x", work:path "bin/sbatch" }
    work.environment = { PATH = work:path "bin:" .. os.getenv "PATH", JOBS = work:path "jobs" }
  end)

  local function run_job(number, task)
    work.environment.SLURM_ARRAY_TASK_ID = tostring(task)
    return process.run({ "sh", work:path("jobs/" .. number) },
      { folder = work:path "..", environment = work.environment })
  end

  local function flags(number)
    return files.read(work:path("jobs/" .. number)):match "[^\n]*"
  end

  it("submits an array and a merge for each study, and again only what is unfinished", function()
    local reference = work:reference("--note", HOSTILE)
    local function submit()
      work:succeed("study.lua", "--note", HOSTILE, "--out", "out", "--slurm", "3")
    end
    submit()
    assert.matches("--array=1-3 ", flags(0), 1, true)
    assert.matches(";%%j/out/slurm/shard-%A-%a.log", flags(0), 1, true)
    assert.matches("--dependency=afterany:0 ", flags(1), 1, true)
    assert.is_true(run_job(0, 2).ok)
    assert.matches("shard 1/3 is missing", run_job(1).errors)
    submit()
    assert.matches("--array=1,3 ", flags(2), 1, true)
    assert.is_true(run_job(2, 1).ok and run_job(2, 3).ok and run_job(3).ok)
    assert.is_true(run_job(4, 1).ok and run_job(4, 2).ok)
    assert.matches("shard 3/3 is missing", run_job(5).errors)
    assert.is_true(run_job(4, 3).ok and run_job(5).ok)
    assert.same(reference, work:tree "out")
    assert.equal(studies.CELLS, work:cells_run())
    submit()
    assert.equal(6, #files.list(work:path "jobs"))
    assert.is_false(files.is_file(work:path "x") or files.is_file(work:path "../x"))
  end)

  it("passes on a refusal, and says what to install", function()
    work:write("bin/sbatch", "#!/bin/sh\necho 'no such partition' >&2; exit 1\n")
    process.run { "chmod", "+x", work:path "bin/sbatch" }
    assert.matches("no such partition", work:refusal("study.lua", "--out", "out", "--slurm", "2"))
    work.environment.PATH = work:path "jobs"
    assert.matches("slurm%-client", work:refusal("study.lua", "--out", "out", "--slurm", "2"))
  end)
end)
