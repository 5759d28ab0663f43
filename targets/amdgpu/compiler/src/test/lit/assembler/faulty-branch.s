; On gfx101x a branch over 63 dwords gets a nop, which here brings the branch before it to that distance too.
; RUN: llvm-mc -mcpu=gfx1010 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s
; RUN: llvm-mc -mcpu=gfx1030 -filetype=obj %s -o %t.o
; RUN: llvm-objdump -d %t.o | FileCheck %s --check-prefix=SOUND

; CHECK:      s_cbranch_scc0 {{.*}}BF840040
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: s_cbranch_scc1 {{.*}}BF850040
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: s_sleep 1
; SOUND:      s_cbranch_scc0 {{.*}}BF84003E
; SOUND-NEXT: s_cbranch_scc1 {{.*}}BF85003F
; SOUND-NEXT: s_sleep 1
  s_cbranch_scc0 near
  s_cbranch_scc1 far
.rept 61
  s_sleep 1
.endr
near:
  s_sleep 2
  s_sleep 2
far:
  s_endpgm
