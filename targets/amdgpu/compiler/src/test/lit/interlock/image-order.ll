; A read of a texel's samples goes through the sampler, and a ray has a counter of its own.
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefix=CLAUSE

; CHECK-LABEL: samples:
; CHECK:       s_wait_samplecnt 0x0
; CLAUSE-LABEL: samples:
; CLAUSE-NOT:   s_clause
; CLAUSE:       s_endpgm
define amdgpu_ps void @samples(<8 x i32> inreg %image, i32 %x, i32 %y, i32 %index, ptr addrspace(1) %out) {
  %a = call <4 x float> @llvm.amdgcn.image.msaa.load.2dmsaa.v4f32.i32(i32 1, i32 %x, i32 %y, i32 %index, <8 x i32> %image, i32 0, i32 0)
  %b = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32(i32 15, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %sum = fadd <4 x float> %a, %b
  store <4 x float> %sum, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: ray:
; CHECK:       image_bvh_intersect_ray
; CHECK-NEXT:  s_wait_bvhcnt 0x0
define amdgpu_ps void @ray(<4 x i32> inreg %tree, i32 %node, float %extent, <3 x float> %from, <3 x float> %to, ptr addrspace(1) %out) {
  %hit = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i32.v3f32(i32 %node, float %extent, <3 x float> %from, <3 x float> %to, <3 x float> %to, <4 x i32> %tree)
  store <4 x i32> %hit, ptr addrspace(1) %out
  ret void
}
