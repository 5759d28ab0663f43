; RUN: llc -mcpu=tahiti -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=GFX6
; RUN: llc -mcpu=tonga -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=GFX8
target triple = "amdgcn-amd-amdpal"

; gfx6 has no flat instructions, so a 64-bit address goes through a descriptor.
; GFX6-LABEL: global:
; GFX6:       buffer_load_dword v0, v[0:1], {{.*}} addr64 offset:8
; GFX8-LABEL: global:
; GFX8:       flat_load_dword v0, v[0:1]{{$}}
define amdgpu_vs float @global(ptr addrspace(1) %p) {
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 2
  %x = load float, ptr addrspace(1) %at
  ret float %x
}

; GFX6-LABEL: rounding:
; GFX6-NOT:   v_trunc_f64
; GFX8-LABEL: rounding:
; GFX8:       v_trunc_f64
define amdgpu_vs <2 x float> @rounding(double %x) {
  %whole = call double @llvm.trunc.f64(double %x)
  %halves = bitcast double %whole to <2 x float>
  ret <2 x float> %halves
}

; GFX6-LABEL: gds:
; GFX6:       ds_add_rtn_u32 {{.*}} gds
define amdgpu_vs float @gds(ptr addrspace(2) %p, i32 %x) {
  %old = atomicrmw add ptr addrspace(2) %p, i32 %x monotonic
  %float = bitcast i32 %old to float
  ret float %float
}
