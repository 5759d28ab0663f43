; A stack reached by scratch instructions, on GPUs where an address is one register: near, far and indexed slots, and a call.
; RUN: wavesmith compile %s --target gfx900 --features +enable-flat-scratch -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 2 'i32[2]' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1010 --features +enable-flat-scratch -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 2 'i32[2]' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1030 --features +enable-flat-scratch -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 2 'i32[2]' | FileCheck %s
; CHECK: i32[]:14,18
target triple = "amdgcn-amd-amdhsa"

define internal i32 @far(i32 %x, ptr %caller) noinline {
  %slots = alloca [2000 x i32], addrspace(5)
  %last = getelementptr i32, ptr addrspace(5) %slots, i32 1999
  %mine = getelementptr i32, ptr addrspace(5) %slots, i32 %x
  store volatile i32 %x, ptr addrspace(5) %last
  store volatile i32 %x, ptr addrspace(5) %mine
  %a = load volatile i32, ptr addrspace(5) %last
  %b = load volatile i32, ptr addrspace(5) %mine
  %c = load volatile i32, ptr %caller
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %c
  ret i32 %sum
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %slot = alloca i32, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = add i32 %id, 7
  store volatile i32 %start, ptr addrspace(5) %slot
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  %result = call i32 @far(i32 %id, ptr %flat)
  %kept = load volatile i32, ptr addrspace(5) %slot
  %sum = add i32 %result, %kept
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}
