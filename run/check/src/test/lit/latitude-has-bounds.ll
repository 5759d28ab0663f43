; What the IR leaves free in one value excuses no other: not its neighbour in the word, and no number for a NaN or a zero.
; RUN: wavesmith check %s --target gfx1100 --kernel pair --global 1 'f16[]:1,1' | FileCheck %s --check-prefix=RIGHT
; RUN: sed -e 's/<half 0.0/<half 100.0/' -e 's/store float %y/store float 7.0/' -e 's/store half %y/store half 7.0/' %s > %t.ll
; RUN: wavesmith compile %t.ll --target gfx1100 -o %t.hsaco
; RUN: not wavesmith check %s --code %t.hsaco --kernel pair --global 1 'f16[]:1,1' | FileCheck %s
; RUN: not wavesmith check %s --code %t.hsaco --kernel difference --global 1 'f32[]:inf' | FileCheck %s
; RUN: not wavesmith check %s --code %t.hsaco --kernel difference --global 1 'f32[]:3' | FileCheck %s
; RUN: not wavesmith check %s --code %t.hsaco --kernel narrow --global 1 'f16[]:inf,1' | FileCheck %s
; RUN: not wavesmith check %s --code %t.hsaco --kernel narrow --global 1 'f16[]:3,1' | FileCheck %s

; Another sign is within what is free.
; RUN: sed -e 's/store float %y/store float -0.0/' -e 's/store half %y/store half 0xHFE01/' %s > %t.ll
; RUN: wavesmith compile %t.ll --target gfx1100 -o %t.hsaco
; RUN: wavesmith check %s --code %t.hsaco --kernel difference --global 1 'f32[]:3' | FileCheck %s --check-prefix=RIGHT
; RUN: wavesmith check %s --code %t.hsaco --kernel narrow --global 1 'f16[]:inf,1' | FileCheck %s --check-prefix=RIGHT

; CHECK: different: offset 0 of argument 1
; RIGHT: passed
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @pair(ptr addrspace(1) %p) {
  %x = load <2 x half>, ptr addrspace(1) %p
  %power = call <2 x half> @llvm.exp.v2f16(<2 x half> %x)
  %sum = fadd <2 x half> %power, <half 0.0, half 0.0>
  store <2 x half> %sum, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @difference(ptr addrspace(1) %p) {
  %x = load float, ptr addrspace(1) %p
  %y = fsub nsz float %x, %x
  store float %y, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @narrow(ptr addrspace(1) %p) {
  %x = load half, ptr addrspace(1) %p
  %y = fsub nsz half %x, %x
  store half %y, ptr addrspace(1) %p
  ret void
}
