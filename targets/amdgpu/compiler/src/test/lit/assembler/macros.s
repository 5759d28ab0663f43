; RUN: llvm-mc -mcpu=gfx900 %s | FileCheck %s

.macro clear first, count=1
  .set next, \first
  .rept \count
    v_mov_b32 v[next], 0
    .set next, next + 1
  .endr
.endm

; CHECK:      v_mov_b32_e32 v4, 0
; CHECK:      v_mov_b32_e32 v5, 0
; CHECK:      again:
; CHECK:      v_mov_b32_e32 v9, 0
clear 4, 2
again: clear 9

; CHECK-NOT:  s_nop 0
; CHECK:      s_nop 1
; CHECK-NEXT: s_sleep 2
; CHECK-NEXT: s_sleep 3
.ifdef missing
  .if missing
    s_nop 0
  .else
    s_nop 0
  .endif
.elseif next == 10
  s_nop 1
.else
  s_nop 0
.endif
.irp time, 2, 3
  s_sleep \time
.endr
