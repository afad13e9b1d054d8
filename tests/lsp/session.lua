-- What a user does in main.morf. Each step's result is written to seen.json.
local seen = {}

local function wait_for(holds)
  assert(vim.wait(120000, holds, 10), "gave up waiting")
end

local function ask(method)
  local parameters = vim.lsp.util.make_position_params(0, "utf-16")
  return select(2, next(vim.lsp.buf_request_sync(0, method, parameters, 120000))).result
end

local function use_the_editor()
  vim.cmd("edit main.morf")
  wait_for(function() return #vim.diagnostic.get(0) > 0 end)
  local fault = vim.diagnostic.get(0)[1]
  seen.fault = vim.api.nvim_buf_get_text(0, fault.lnum, fault.col, fault.lnum, fault.end_col, {})[1]

  vim.cmd([[%s/\$sid\>/$side/]])
  wait_for(function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search([[\$side]])
  seen.hover = ask("textDocument/hover").contents.value
  seen.outline = ask("textDocument/documentSymbol")[1].name
  vim.cmd("normal! l")
  seen.completion = ask("textDocument/completion")[1].label

  vim.lsp.buf.definition()
  wait_for(function() return vim.fn.expand("%:t") ~= "main.morf" end)
  seen.definition = { vim.fn.expand("%:t"), vim.fn.expand("<cword>") }
end

local is_done, fault = pcall(use_the_editor)
vim.fn.writefile({ vim.json.encode(is_done and seen or { error = fault }) }, "seen.json")
vim.cmd("qall!")
