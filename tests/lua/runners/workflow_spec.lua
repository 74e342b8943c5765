-- The GitHub Actions workflows of the manual.
local files = require "ordo.util.files"
local projects = require "support.projects"

projects.describe("actionlint", "the manual's workflows", function()
  it("pass actionlint", function()
    local checked = 0
    for workflow in files.read "docs/run.md":gmatch "```yaml\n(.-)```" do
      assert.equal("", projects.new { ["ci.yml"] = workflow }:expect(0, "actionlint ci.yml").output)
      checked = checked + 1
    end
    assert.is_true(checked > 0)
  end)
end)
