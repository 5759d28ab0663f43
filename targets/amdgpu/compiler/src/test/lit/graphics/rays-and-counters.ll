; RUN: llc -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: not llc -mcpu=gfx900 %s -o - 2>&1 | FileCheck %s --check-prefix=LACKS
; LACKS: error: {{.*}}intersect
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: ray:
; CHECK:       image_bvh_intersect_ray v[0:3], {{.*}}, s[0:3]
define amdgpu_cs <4 x float> @ray(<4 x i32> inreg %tree, i32 %node, float %extent, <3 x float> %origin, <3 x float> %direction, <3 x float> %inverse) {
  %hit = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i32.v3f32(i32 %node, float %extent, <3 x float> %origin, <3 x float> %direction, <3 x float> %inverse, <4 x i32> %tree)
  %floats = bitcast <4 x i32> %hit to <4 x float>
  ret <4 x float> %floats
}

; CHECK-LABEL: ordered:
; CHECK:       s_mov_b32 m0, s0
; CHECK:       ds_ordered_count v0, v0 offset:772 gds
define amdgpu_cs float @ordered(ptr addrspace(2) inreg %counter, i32 %x) {
  %old = call i32 @llvm.amdgcn.ds.ordered.add(ptr addrspace(2) %counter, i32 %x, i32 0, i32 0, i1 false, i32 16777217, i1 true, i1 true)
  %float = bitcast i32 %old to float
  ret float %float
}
