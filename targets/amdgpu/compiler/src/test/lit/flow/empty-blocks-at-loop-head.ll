; The back edge still leads round the loop after the jumps through its empty first blocks have been threaded.
; RUN: wavesmith compile %s -O0 --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[]:0' | FileCheck %s
; CHECK: argument 1 = i32[]:6

define amdgpu_kernel void @count(ptr addrspace(1) %counter) {
entry:
  br label %header
header:
  br label %empty
empty:
  br label %body
body:
  %old = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  %again = icmp ult i32 %old, 5
  br i1 %again, label %header, label %exit
exit:
  ret void
}
