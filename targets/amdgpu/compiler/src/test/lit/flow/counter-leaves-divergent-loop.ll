; A counter is uniform inside its loop, but each lane leaves with the count of its own last round.
; DEFINE: %{run} = --global 8 'i32[8]' | FileCheck %s
; RUN: wavesmith run %s %{run}
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -O0 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o %t.s
; CHECK: i32[]:1,7,2,5,8,16,3,19{{$}}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @collatz(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %start = add i32 %lane, 2
  br label %loop
loop:
  %n = phi i32 [ %start, %entry ], [ %next, %latch ]
  %steps = phi i32 [ 0, %entry ], [ %more, %latch ]
  %odd = trunc i32 %n to i1
  br i1 %odd, label %triple, label %halve
triple:
  store volatile i32 0, ptr addrspace(1) %slot
  %thrice = mul i32 %n, 3
  %up = add i32 %thrice, 1
  br label %latch
halve:
  %down = lshr i32 %n, 1
  br label %latch
latch:
  %next = phi i32 [ %up, %triple ], [ %down, %halve ]
  %more = add i32 %steps, 1
  %done = icmp eq i32 %next, 1
  br i1 %done, label %exit, label %loop
exit:
  store i32 %more, ptr addrspace(1) %slot
  ret void
}
