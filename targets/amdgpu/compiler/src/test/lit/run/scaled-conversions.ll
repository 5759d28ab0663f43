; gfx950's scaled conversions read and write the parts that their last arguments name, and keep the others.
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[]:1144008760,0,0,0,0' | FileCheck %s
; RUN: llc -mcpu=gfx950 %s -o - | FileCheck %s --check-prefix=CODE

; The bytes are 1, 0.5 and 0.5, 3 in E4M3; the results are 6.0, 0x4c383038 and 0x44305138.
; CHECK: i32[]:1144008760,1086324736,1278750776,1144017208,1073755136
; CODE: v_cvt_scalef32_pk_f32_fp8 {{.*}} op_sel:[1,0,0]
; CODE: v_cvt_scalef32_pk_fp8_f32 {{.*}} op_sel:[0,0,0,1]
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @parts(ptr addrspace(1) %data) {
  %bytes = load i32, ptr addrspace(1) %data
  %pair = call <2 x float> @llvm.amdgcn.cvt.scalef32.pk.f32.fp8(i32 %bytes, float 2.0, i1 true)
  %one = extractelement <2 x float> %pair, i32 0
  %six = extractelement <2 x float> %pair, i32 1
  %old = bitcast i32 %bytes to <2 x i16>
  %narrow = call <2 x i16> @llvm.amdgcn.cvt.scalef32.pk.fp8.f32(<2 x i16> %old, float %one, float %six, float 1.0, i1 true)
  %nibbles = call i32 @llvm.amdgcn.cvt.scalef32.pk.fp4.f32(i32 %bytes, float %one, float %six, float 2.0, i32 1)
  %halves = call <2 x half> @llvm.amdgcn.cvt.scalef32.f16.fp8(<2 x half> splat (half 0.25), i32 %bytes, float 4.0, i32 2, i1 true)
  %first = getelementptr i32, ptr addrspace(1) %data, i32 1
  %second = getelementptr i32, ptr addrspace(1) %data, i32 2
  %third = getelementptr i32, ptr addrspace(1) %data, i32 3
  %fourth = getelementptr i32, ptr addrspace(1) %data, i32 4
  store float %six, ptr addrspace(1) %first
  store <2 x i16> %narrow, ptr addrspace(1) %second
  store i32 %nibbles, ptr addrspace(1) %third
  store <2 x half> %halves, ptr addrspace(1) %fourth
  ret void
}
