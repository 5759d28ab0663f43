; Lanes leave an inner and an outer loop at once, by different exits and in different rounds.
; DEFINE: %{run} = --global 12 'i32[12]' | FileCheck %s
; RUN: wavesmith run %s %{run}
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -O0 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o %t.s
; CHECK: i32[]:1000,1011,1012,1013,2001,2002,2003,2013,2023,1033,-1,-1{{$}}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @search(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %wanted = sub i32 %lane, 3
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer.latch ]
  %tens = mul i32 %i, 10
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner.latch ]
  %place = add i32 %tens, %j
  %product = mul i32 %i, %j
  %is.product = icmp eq i32 %product, %lane
  br i1 %is.product, label %by.product, label %skip.zero
skip.zero:
  %is.zero = icmp eq i32 %j, 0
  br i1 %is.zero, label %inner.latch, label %try.sum
try.sum:
  %sum = add i32 %i, %j
  %is.sum = icmp eq i32 %sum, %wanted
  br i1 %is.sum, label %by.sum, label %inner.latch
inner.latch:
  %j.next = add i32 %j, 1
  %j.more = icmp ult i32 %j.next, 4
  br i1 %j.more, label %inner, label %outer.latch
outer.latch:
  %i.next = add i32 %i, 1
  %i.more = icmp ult i32 %i.next, 4
  br i1 %i.more, label %outer, label %none
by.product:
  %first = add i32 %place, 1000
  store volatile i32 %first, ptr addrspace(1) %slot
  ret void
by.sum:
  %second = add i32 %place, 2000
  store i32 %second, ptr addrspace(1) %slot
  ret void
none:
  store i32 -1, ptr addrspace(1) %slot
  ret void
}
