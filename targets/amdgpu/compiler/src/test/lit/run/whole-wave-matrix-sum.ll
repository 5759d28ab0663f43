; The whole wave reads a sum from its AGPR through a VGPR, which must not be one that the waiting lanes use.
; RUN: wavesmith compile %s --target gfx908 -o %t.hsaco && wavesmith run %t.hsaco --global 64 'f32[64]:1,2,3,4' | FileCheck %s

; With factors of zero, the product is the addend.
; CHECK: f32[]:1.0,20.0,8.0,40.0,

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sums(ptr addrspace(1) %data) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr float, ptr addrspace(1) %data, i32 %lane
  %value = load float, ptr addrspace(1) %address
  %addend = insertelement <4 x float> zeroinitializer, float %value, i32 0
  %product = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float 0.0, float 0.0, <4 x float> %addend, i32 0, i32 0, i32 0)
  %tenfold = fmul float %value, 10.0
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %end, label %even

even:
  %first = extractelement <4 x float> %product, i32 0
  %own = call float @llvm.amdgcn.set.inactive.f32(float %first, float 5.0)
  %below = call float @llvm.amdgcn.update.dpp.f32(float 0.0, float %own, i32 273, i32 15, i32 15, i1 false)
  %both = fadd float %own, %below
  %sum = call float @llvm.amdgcn.strict.wwm.f32(float %both)
  br label %end

end:
  %result = phi float [ %tenfold, %entry ], [ %sum, %even ]
  store float %result, ptr addrspace(1) %address
  ret void
}
