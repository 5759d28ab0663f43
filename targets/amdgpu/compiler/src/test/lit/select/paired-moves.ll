; Neighbouring dwords that are copied one by one take one move.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
; CHECK: v_mov_b64_e32 v[0:1], v[2:3]
; CHECK-NOT: v_mov_b32
target triple = "amdgcn-amd-amdhsa"

define { i32, i32 } @second_pair(i32 %a, i32 %b, i32 %c, i32 %d) {
  %one = insertvalue { i32, i32 } poison, i32 %c, 0
  %both = insertvalue { i32, i32 } %one, i32 %d, 1
  ret { i32, i32 } %both
}
