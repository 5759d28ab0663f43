; Values live across divergent recursive calls, and arguments overflow onto the stack.
; DEFINE: %{run} = --global 6 'i32[6]' | FileCheck %s
; RUN: wavesmith run %s %{run}
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: wavesmith compile %s --target gfx1100 -O0 -o %t.hsaco && wavesmith run %t.hsaco %{run}
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o %t.s
; CHECK: i32[]:3500,3502,3503,3505,3507,3510{{$}}
target triple = "amdgcn-amd-amdhsa"

define internal i32 @fibonacci(i32 %n) noinline {
  %small = icmp ult i32 %n, 2
  br i1 %small, label %done, label %recurse
recurse:
  %one.less = sub i32 %n, 1
  %two.less = sub i32 %n, 2
  %first = call i32 @fibonacci(i32 %one.less)
  %second = call i32 @fibonacci(i32 %two.less)
  %sum = add i32 %first, %second
  ret i32 %sum
done:
  ret i32 %n
}

define internal i32 @ends([36 x i32] %many) noinline {
  %first = extractvalue [36 x i32] %many, 0
  %last = extractvalue [36 x i32] %many, 35
  %sum = add i32 %first, %last
  ret i32 %sum
}

define amdgpu_kernel void @calls(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %with.first = insertvalue [36 x i32] zeroinitializer, i32 %lane, 0
  %many = insertvalue [36 x i32] %with.first, i32 3500, 35
  %ends = call i32 @ends([36 x i32] %many)
  %fibonacci = call i32 @fibonacci(i32 %lane)
  %sum = add i32 %ends, %fibonacci
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}
