if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s
" K on a helper's name shows its help.
setlocal keywordprg=check\ help

let b:undo_ftplugin = 'setlocal comments< commentstring< keywordprg<'
