; A lane mask that is rewritten in every round must keep the bits of the lanes that have left.
; DEFINE: %{run} = --global 6 'i32[6]' | FileCheck %s
; RUN: wavesmith run %s %{run}
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -O0 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o %t.s
; CHECK: i32[]:7,9,7,9,7,9{{$}}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @parity(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  br label %loop
loop:
  %flag = phi i1 [ false, %entry ], [ %flipped, %loop ]
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %flipped = xor i1 %flag, true
  %next = add i32 %round, 1
  %done = icmp ugt i32 %next, %lane
  br i1 %done, label %exit, label %loop
exit:
  %answer = select i1 %flipped, i32 7, i32 9
  store i32 %answer, ptr addrspace(1) %slot
  ret void
}
