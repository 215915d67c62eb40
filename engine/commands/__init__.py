"""The chat grammar, and one small function for each command.

A request passes through `handling`, `arrival`, `grammar` and `dispatch`, and reaches its command as a `call`. `table`
says which module holds each command, and `mod` and `tournament` have tables of their own. Commands share `authority`,
`finding`, `paging` and `confirming`.
"""
