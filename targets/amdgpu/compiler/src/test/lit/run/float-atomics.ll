; A float atomic is one instruction where the GPU has it and it works in the memory that the metadata allows.
; RUN: llc -mcpu=gfx90a < %s | FileCheck %s --check-prefix=GFX90A
; RUN: llc -mcpu=gfx942 < %s | FileCheck %s --check-prefix=GFX942
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,1,1' 'f64[]:1' 'i32[]:0,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx908 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,1,1' 'f64[]:1' 'i32[]:0,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,1,1' 'f64[]:1' 'i32[]:0,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,1,1' 'f64[]:1' 'i32[]:0,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,1,1' 'f64[]:1' 'i32[]:0,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,1,1' 'f64[]:1' 'i32[]:0,0,0' | FileCheck %s

; The pairs are (4, 8) in half, in bfloat and in half again.
; CHECK: f32[]:9.0,9.0,9.0{{$}}
; CHECK: f64[]:2.5{{$}}
; CHECK: i32[]:1207976960,1090535552,1207976960{{$}}

; GFX90A: global_atomic_cmpswap
; GFX90A: global_atomic_cmpswap
; GFX90A: global_atomic_add_f32
; GFX90A: global_atomic_max_f64
; GFX90A: global_atomic_pk_add_f16
; GFX90A: global_atomic_cmpswap
; GFX90A: ds_cmpst

; GFX942: global_atomic_cmpswap
; GFX942: global_atomic_add_f32
; GFX942: global_atomic_add_f32
; GFX942: global_atomic_max_f64
; GFX942: global_atomic_pk_add_f16
; GFX942: global_atomic_pk_add_bf16
; GFX942: ds_pk_add_f16
; GFX942-LABEL: flat:
; GFX942: flat_atomic_add_f32

target triple = "amdgcn-amd-amdhsa"

@pair = internal addrspace(3) global <2 x half> poison

define amdgpu_kernel void @sums(ptr addrspace(1) %floats, ptr addrspace(1) %double, ptr addrspace(1) %pairs) {
  store <2 x half> zeroinitializer, ptr addrspace(3) @pair
  %second = getelementptr float, ptr addrspace(1) %floats, i32 1
  %third = getelementptr float, ptr addrspace(1) %floats, i32 2
  %brain = getelementptr i32, ptr addrspace(1) %pairs, i32 1
  %last = getelementptr i32, ptr addrspace(1) %pairs, i32 2
  atomicrmw fadd ptr addrspace(1) %floats, float 2.0 monotonic
  atomicrmw fadd ptr addrspace(1) %second, float 2.0 syncscope("agent") monotonic
  atomicrmw fadd ptr addrspace(1) %third, float 2.0 monotonic, !amdgpu.no.fine.grained.memory !{}, !amdgpu.ignore.denormal.mode !{}
  atomicrmw fmax ptr addrspace(1) %double, double 2.5 monotonic, !amdgpu.no.fine.grained.memory !{}
  atomicrmw fadd ptr addrspace(1) %pairs, <2 x half> <half 1.0, half 2.0> monotonic, !amdgpu.no.fine.grained.memory !{}
  atomicrmw fadd ptr addrspace(1) %brain, <2 x bfloat> <bfloat 1.0, bfloat 2.0> monotonic, !amdgpu.no.fine.grained.memory !{}
  atomicrmw fadd ptr addrspace(3) @pair, <2 x half> <half 1.0, half 2.0> monotonic
  %sum = load <2 x half>, ptr addrspace(3) @pair
  store <2 x half> %sum, ptr addrspace(1) %last
  ret void
}

define float @flat(ptr %cell) {
  %old = atomicrmw fadd ptr %cell, float 2.0 syncscope("agent") monotonic
  ret float %old
}
