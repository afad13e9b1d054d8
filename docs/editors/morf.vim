" Vim syntax for morf scripts. README.md, beside this file, says how to install it.
if exists("b:current_syntax")
  finish
endif

syntax case ignore

syntax keyword morfBlock obj status endstat endmode action actend track trend repeat endrepeat
syntax keyword morfBlock move endmove input endinput bind flipbook endbook clip endclip test
syntax keyword morfBlock endtest screen chunk follow texture textures language
syntax keyword morfBlock when endon
syntax keyword morfValue pressed hovered focused editing disabled hold blur by toggle
syntax keyword morfKeyword disable enable
syntax keyword morfReuse component endcomponent use include const for endfor if else endif
syntax keyword morfKind empty pivot window point line lstrip linestrip box sprite zoom spin text
syntax keyword morfKind rect ellipse arc path
syntax keyword morfValue cs cd as ad fix normal add sub off on nearest linear xy x y z gloss
syntax keyword morfValue diffuse left right direct in out inout back fine position visible hidden done
syntax keyword morfValue playing locked baseline radial conic butt round square miter bevel nonzero
syntax keyword morfValue evenodd invert _
syntax keyword morfKeyword vertex parent chars clips expose size center angle xangle yangle depth
syntax keyword morfKeyword drag step scroll snap touch block press release tap swipe wheel items key
syntax keyword morfValue around next previous up down enter
syntax keyword morfKeyword slice grid
syntax keyword morfKeyword tex texoff uv uvsize palette color alpha pri magni hide show opacity
syntax keyword morfKeyword blend filter flip cull shade light addalpha font align layer then loop
syntax keyword morfKeyword wait morf ease steps via signal at vel bounce acc until time call start
syntax keyword morfKeyword chase number digits decimals glyphs cel offset end stop vanish from play
syntax keyword morfKeyword loaded motion perform
syntax keyword morfKeyword request seek raise lower expect picture width height anchor range wrap
syntax keyword morfKeyword part pixel within fallback weight index features mono outline lines
syntax keyword morfKeyword leading spacing reveal radius sweep data fill stroke cap join dash trim
syntax keyword morfKeyword padding dock fit stack gap across per grow mirror resizable
syntax keyword morfKeyword count recycle swap lenient
syntax keyword morfKeyword rule mask matte stretch skew focus

" What follows these may be a bare name, or a string with escapes.
syntax keyword morfBlock mode reftri nextgroup=morfBare skipwhite
syntax keyword morfKeyword set nextgroup=morfBare skipwhite
syntax keyword morfKeyword string nextgroup=morfString skipwhite

syntax match morfNumber "[-+]\=\(\<\d\+\(\.\d*\)\=\|\.\d\+\)\(m\=s\|deg\)\=\w\@!"
syntax match morfConstant "\$\h\w*"
syntax region morfSum matchgroup=morfConstant start="\$(" end=")" contains=morfGroup,morfNumber,morfComment
syntax region morfGroup start="(" end=")" contained transparent
syntax match morfPlaceholder "\${\h\w*}" contained
syntax match morfEscape '\\[n"\\]' contained
syntax match morfBare '\("\)\@!\(\(//\|/\*\)\@!\(\${\h\w*}\|[^ \t#}]\)\)\+' contained contains=morfPlaceholder
syntax region morfName start='"' end='"' oneline contains=morfPlaceholder
syntax region morfString start='"' end='"' oneline contained contains=morfEscape,morfPlaceholder
syntax match morfComment "\(#\|//\).*" contains=@Spell
syntax region morfComment start="/\*" end="\*/" contains=@Spell
syntax sync ccomment morfComment

highlight default link morfBlock Statement
highlight default link morfReuse PreProc
highlight default link morfKind Type
highlight default link morfValue Constant
highlight default link morfKeyword Function
highlight default link morfNumber Number
highlight default link morfConstant Identifier
highlight default link morfSum Identifier
highlight default link morfPlaceholder Identifier
highlight default link morfEscape SpecialChar
highlight default link morfBare String
highlight default link morfName String
highlight default link morfString String
highlight default link morfComment Comment

let b:current_syntax = "morf"
