autocmd BufNewFile,BufRead *.check setlocal filetype=check
autocmd BufRead * if getline(1) =~# '^#!.*\<check\s*$' | setlocal filetype=check | endif
