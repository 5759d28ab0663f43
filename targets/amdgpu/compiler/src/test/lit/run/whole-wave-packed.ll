; Two whole-wave products share one packed instruction, which leaves the values of the waiting lanes alone.
; DEFINE: %{run} = wavesmith run %t.hsaco --global 4 'f32[]:1,2,3,4,5,6,7,8' | FileCheck %s
; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco && %{run}
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && %{run}
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco && %{run}

; Lane 2 gets 5 * 5 + 6 * 6, and 2 * 2 + 3 * 3 from the lane below it.
; CHECK: f32[]:5.0,0.0,3.0,4.0,74.0,0.0,7.0,8.0{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @squares(ptr addrspace(1) %data) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr <2 x float>, ptr addrspace(1) %data, i32 %lane
  %pair = load <2 x float>, ptr addrspace(1) %address
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %end, label %even

even:
  %low = extractelement <2 x float> %pair, i32 0
  %high = extractelement <2 x float> %pair, i32 1
  %x = call float @llvm.amdgcn.set.inactive.f32(float %low, float 2.0)
  %y = call float @llvm.amdgcn.set.inactive.f32(float %high, float 3.0)
  %xx = fmul float %x, %x
  %yy = fmul float %y, %y
  %own = fadd float %xx, %yy
  %below = call float @llvm.amdgcn.update.dpp.f32(float 0.0, float %own, i32 273, i32 15, i32 15, i1 false)
  %both = fadd float %own, %below
  %sum = call float @llvm.amdgcn.strict.wwm.f32(float %both)
  %sums = insertelement <2 x float> zeroinitializer, float %sum, i32 0
  br label %end

end:
  %result = phi <2 x float> [ %pair, %entry ], [ %sums, %even ]
  store <2 x float> %result, ptr addrspace(1) %address
  ret void
}
