; A loop that lanes enter at two blocks.
; DEFINE: %{run} = --global 6 'i32[6]' | FileCheck %s
; RUN: wavesmith run %s %{run}
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -O0 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o %t.s
; CHECK: i32[]:42,50,74,66,50,82{{$}}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @two_entries(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %add, label %double
add:
  %a = phi i32 [ %lane, %entry ], [ %doubled, %double ]
  %added = add i32 %a, 3
  br label %double
double:
  %b = phi i32 [ %lane, %entry ], [ %added, %add ]
  %doubled = shl i32 %b, 1
  %large = icmp ugt i32 %doubled, 40
  br i1 %large, label %exit, label %add
exit:
  store i32 %doubled, ptr addrspace(1) %slot
  ret void
}
