-- Busted's output, made for many spec files that run side by side: one line of counts, then each
-- test that was skipped or failed.
local pretty = require "pl.pretty"

local function print_problem(kind, problem)
  local trace, message = problem.element.trace, problem.message
  if trace and trace.short_src then
    kind = ("%s at %s:%d"):format(kind, trace.short_src, trace.currentline)
  end
  print(("\n%s\n%s"):format(kind, problem.name))
  print(type(message) == "string" and message or pretty.write(message))
end

return function(options)
  local busted = require "busted"
  local handler = require "busted.outputHandlers.base" ()
  local paths = {}

  busted.subscribe({ "file", "start" }, function(file)
    paths[#paths + 1] = file.name
    return nil, true
  end)

  busted.subscribe({ "suite", "end" }, function()
    local failed = #handler.failures + #handler.errors
    if handler.successesCount + handler.pendingsCount + failed == 0 then
      return nil, true
    end
    print(("%s: %d passed, %d failed, %d skipped, in %.1f s"):format(
      #paths == 1 and paths[1] or #paths .. " files", handler.successesCount, failed,
      handler.pendingsCount, handler.getDuration()))
    for _, skipped in ipairs(handler.pendings) do
      print("  skipped: " .. skipped.name:gsub(" ?#%a%S*", ""))
    end
    for kind, problems in pairs { Failure = handler.failures, Error = handler.errors } do
      for _, problem in ipairs(problems) do
        print_problem(kind, problem)
        if options.verbose and problem.trace then
          print(problem.trace.traceback)
        end
      end
    end
    return nil, true
  end)

  return handler
end
