-- A project whose test runner is a shell script, for the specs of `ordo run` that need no real one.
local projects = require "support.projects"
local sqlite = require "ordo.core.sqlite"

local script_runner = {}

-- Test `tN` claims to take N seconds. It fails if $FAIL names it, is skipped if $SKIP does, and is
-- passed over in silence if $DROP does. With NEEDS=a:b, a fails unless b has run before it, and
-- with FEARS=a:b it fails if b has.
local CHECK = [[
report=$1 code=0 before=' '
shift
has_run() { case "$before" in *" $1 "*) ;; *) false;; esac; }
{
  echo '<testsuite>'
  for test; do
    case " $DROP " in *" $test "*) continue;; esac
    echo $test >> $RAN
    verdict=
    case " $FAIL " in *" $test "*) verdict='<failure/>';; esac
    test "${NEEDS%:*}" != $test || has_run ${NEEDS#*:} || verdict='<failure/>'
    test "${FEARS%:*}" != $test || ! has_run ${FEARS#*:} || verdict='<failure/>'
    test -z "$verdict" || code=3
    case " $SKIP " in *" $test "*) verdict='<skipped/>';; esac
    echo "<testcase name='$test' time='${test#t}'>$verdict</testcase>"
    before="$before$test "
  done
  echo '</testsuite>'
} > $report
test $code = 0 || echo failed
exit $code
]]

script_runner.OWN_ORDER = "t6 t5 t4 t3 t2 t1"
script_runner.COMMAND = " --list tests.txt -- sh check {junit} {tests}"

function script_runner.project()
  return projects.new({ check = CHECK, ["tests.txt"] = "t6\nt5\nt4\nt3\nt2\nt1\n" },
    { makes_up_times = true })
end

-- How many rows a table of the project's store has.
function script_runner.count(project, name)
  local database <close> = sqlite.open(project.folder .. "/.ordo/store.sqlite")
  return database:query("SELECT count(*) AS count FROM " .. name)[1].count
end

return script_runner
