; Two shaders of which no wave ends have not been compared.
; RUN: llc -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: not wavesmith shade %t.o %t.o | FileCheck %s

; CHECK: 0 of 1 waves ended
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @main() {
  br label %again

again:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %again
}
