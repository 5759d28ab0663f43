; RUN: sed 's/STATEMENT/"v_mvo_b32 $0, 1", "=v"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=NAME
; RUN: sed 's/STATEMENT/"v_add_f32 $0, s1, s2", "=v"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=BUS
; RUN: sed 's/STATEMENT/"v_mov_b32 $0, $1", "=v"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=OPERAND
; RUN: sed 's/STATEMENT/"s_branch away", "=v"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=AWAY
; RUN: sed 's/STATEMENT/"s_branch 2", "=v"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=DISTANCE
; RUN: sed 's/STATEMENT/".byte 0", "=v"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=DIRECTIVE
; RUN: sed 's/STATEMENT/"", "=a"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=LETTER
; RUN: sed 's/STATEMENT/"", "={v[0:1]}"/' %s | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=WIDTH

; NAME:      <stdin>:22:3: error: in function 'f': in inline assembly: gfx900 has no instruction 'v_mvo_b32'; did you mean 'v_mov_b32'?
; BUS:       error: {{.*}} it reads too many SGPRs and literals, in 'v_add_f32 v{{[0-9]+}}, s1, s2'
; OPERAND:   error: {{.*}} there is no operand $1
; AWAY:      error: {{.*}} the label 'away' is not defined in this statement
; DISTANCE:  error: {{.*}} a branch needs a label
; DIRECTIVE: error: {{.*}} the directive '.byte' cannot stand among a function's instructions
; LETTER:    error: {{.*}} the inline assembly constraint 'a' is not supported on gfx900
; WIDTH:     error: {{.*}} a value of type i32 does not fit {v[0:1]}

target triple = "amdgcn-amd-amdhsa"

define i32 @f() {
  %result = call i32 asm sideeffect STATEMENT()
  ret i32 %result
}
