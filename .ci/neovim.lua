-- Drives the language server from a real Neovim, on the broken skill that .ci/routes opens.
local function shows(want)
  local got
  vim.wait(10000, function()
    got = table.concat(vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(0)), " ")
    return got == want
  end)
  assert(got == want, ("diagnostics: got %q, want %q"):format(got, want))
end

local function apply(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title) ~= nil end })
end

local function line(n) return vim.api.nvim_buf_get_lines(0, n - 1, n, true)[1] end

local ok, err = pcall(function()
  shows("bare-colon")
  vim.api.nvim_win_set_cursor(0, { 3, 20 })
  local _, hover = next(vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-16")))
  assert(hover.result.contents.value:find("# bare-colon", 1, true), "hover lacks the page")
  apply("[Qq]uote")
  shows("")
  assert(line(3) == 'description: "Drafts notes. Use when: a tag is due."', line(3))

  vim.api.nvim_buf_set_lines(0, -1, -1, true, { "", "🚀 入力は必ず適切に検証すること。" })
  shows("weak-language")
  apply("every Lv1")
  shows("")
  assert(line(8) == "🚀 入力は必ず検証すること。", line(8))

  vim.api.nvim_buf_set_lines(0, -1, -1, true, { "", "You MUST deploy as needed." })
  shows("weak-language")
  vim.fn.writefile({ "checks: {weak-language: off}" }, ".skillvet.yml")
  shows("")
  vim.fn.delete(".skillvet.yml")
  shows("weak-language")
  vim.api.nvim_win_set_cursor(0, { 10, 18 })
  apply("Suppress")
  shows("")
  assert(line(10):find("skillvet:ignore weak-language", 1, true), line(10))
end)
io.stdout:write(ok and "all steps hold" or err, "\n")
vim.cmd(ok and "qall!" or "cquit!")
