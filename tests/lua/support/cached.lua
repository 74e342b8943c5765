-- A folder of downloaded tools, such as a virtual environment, which is kept between runs.
local bytes = require "ordo.core.bytes"
local files = require "ordo.util.files"

-- Calls `fill(folder)` unless the folder is already whole, and returns the folder. `contents` is a
-- text that changes when the folder should, such as a list of packages. Spec files run side by
-- side, so the first to ask fills the folder while the others wait.
return function(name, contents, fill)
  local folder = ("%s/build/tools/%s-%s"):format(files.absolute ".", name, bytes.checksum(contents))
  local _ <close> = files.lock(folder .. ".lock", true)
  if not files.is_file(folder .. ".whole") then
    files.remove(folder)
    files.make_folder(folder)
    fill(folder)
    files.write(folder .. ".whole", "")
  end
  return folder
end
