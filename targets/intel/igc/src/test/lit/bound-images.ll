; Every kind of access to a bound image, with the resources allocated by the same run.
; RUN: igc_opt -igc-resource-allocator -igc-conv-ocl-to-common -igc-serialize-metadata -S %s | FileCheck %s
; RUN: igc_opt --platformdg2 -igc-resource-allocator -igc-conv-ocl-to-common -S %s | FileCheck %s --check-prefix=DG2
; RUN: igc_opt -enable-debugify -igc-resource-allocator -igc-conv-ocl-to-common -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=DEBUG --implicit-check-not=WARNING
; DEBUG: CheckModuleDebugify: PASS

target triple = "spir64-unknown-unknown"

; CHECK-LABEL: @images(
define spir_kernel void @images(ptr addrspace(1) %buffer, ptr addrspace(1) %in, ptr addrspace(1) %out,
    ptr addrspace(2) %sampler, <4 x i32> %at, <4 x float> %where, <2 x float> %dx, <2 x float> %dy, <2 x i32> %colour)
    !kernel_arg_base_type !{!"int*", !"image3d_t", !"image2d_t", !"sampler_t"}
    !kernel_arg_access_qual !{!"none", !"read_only", !"read_write", !"none"} {
  %source = ptrtoint ptr addrspace(1) %in to i64
  %target = ptrtoint ptr addrspace(1) %out to i64
  %how = ptrtoint ptr addrspace(2) %sampler to i64

; The level comes before the third coordinate.
; CHECK:      %CoordZ = extractelement <4 x i32> %at, i32 2
; CHECK-NEXT: [[IN:%.+]] = call ptr addrspace(196608) @llvm.genx.GenISA.GetBufferPtr.p196608(i32 0, i32 2)
; CHECK-NEXT: @llvm.genx.GenISA.ldptr.v4i32.p196608.p196608(i32 %CoordX, i32 %CoordY, i32 5, i32 %CoordZ,
; CHECK-SAME: ptr addrspace(196608) undef, ptr addrspace(196608) [[IN]], i32 0, i32 0, i32 0)
  %a = call <4 x i32> @__builtin_IB_OCL_3d_ldui(i64 %source, <4 x i32> %at, i32 5)

; The buffer takes the first writable index, unless the platform binds buffers late.
; CHECK: GetBufferPtr.p131073(i32 1, i32 1)
; CHECK: @llvm.genx.GenISA.ldptr.v4i32.p196609.p131073(i32 9, i32 0, i32 0, i32 0,
; DG2:      [[OUT:%.+]] = call ptr addrspace(131072) @llvm.genx.GenISA.GetBufferPtr.p131072(i32 0, i32 1)
; DG2-NEXT: [[TEXEL:%.+]] = call <4 x float> @llvm.genx.GenISA.typedread.p131072(ptr addrspace(131072) [[OUT]], i32 9,
; DG2-NEXT: bitcast <4 x float> [[TEXEL]] to <4 x i32>
  %b = call <4 x i32> @__builtin_IB_OCL_1d_ldui_rw(i64 %target, i32 9, i32 0)

; CHECK: @llvm.genx.GenISA.sampleLptr.v4f32.f32.p196608.p196608.p589824(float 2.000000e+00, float %CoordX
; CHECK-SAME: ptr addrspace(589824) null, i32 0, i32 0, i32 0)
  %c = call <4 x float> @__builtin_IB_OCL_3d_sample_l(i64 %source, i64 %how, <4 x float> %where, float 2.0)

; A constant sampler follows the sampler that is an argument. The layer of an array has no gradient.
; CHECK: @llvm.genx.GenISA.sampleDptr.v4f32.f32.p196608.p196608.p589825(
; CHECK-SAME: float %CoordX{{[0-9]+}}, float %gradXX, float %gradYX, float %CoordY{{[0-9]+}}, float %gradXY, float %gradYY,
; CHECK-SAME: float %CoordZ{{[0-9]+}}, float 0.000000e+00, float 0.000000e+00,
  %d = call <4 x float> @__builtin_IB_OCL_2darr_sample_d(i64 %source, i64 39, <4 x float> %where, <2 x float> %dx,
      <2 x float> %dy)

; CHECK: [[CONTROL:%.+]] = call <4 x float> @llvm.genx.GenISA.ldmcsptr.v4f32.i32.p196608(
; CHECK: extractelement <4 x float> [[CONTROL]], i32 1
; CHECK: @llvm.genx.GenISA.ldmsptr.v4i32.p196608(i32 3, i32 %imcsl, i32 %imcsh,
  %e = call <4 x float> @__builtin_IB_OCL_2darr_ldmcs(i64 %source, <4 x i32> %at)
  %f = call <4 x i32> @__builtin_IB_OCL_2darr_ld2dmsui(i64 %source, <4 x i32> %at, i32 3, <4 x float> %e)

; CHECK: %floatColor = bitcast <2 x i32> %colour to <2 x float>
; CHECK: typedwrite.p131073({{.*}}, i32 7, i32 0, i32 0, i32 1, float %ColorX, float %ColorY, float undef, float undef)
  call void @__builtin_IB_write_1d_u2i(i64 %target, i32 7, <2 x i32> %colour, i32 1)

; CHECK: [[SIZES:%.+]] = call <4 x i32> @llvm.genx.GenISA.resinfoptr.p196608({{.*}}, i32 0)
; CHECK-NEXT: extractelement <4 x i32> [[SIZES]], i32 2
  %g = call i32 @__builtin_IB_get_image_depth(i64 %source)
  ret void
}

; 39 is a linear sampler that repeats, with normalized coordinates.
; CHECK-DAG: !{!"m_Value", i32 39}
; CHECK-DAG: !{!"addressMode", i32 3}
; CHECK-DAG: !{!"index", i32 1}
; CHECK-DAG: !{!"TCXAddressMode", i32 0}
; CHECK-DAG: !{!"MagFilterType", i32 1}
; CHECK-DAG: !{!"NormalizedCoords", i32 8}
; CHECK-DAG: !{!"uavsNumType", i32 2}

declare <4 x i32> @__builtin_IB_OCL_3d_ldui(i64, <4 x i32>, i32)
declare <4 x i32> @__builtin_IB_OCL_1d_ldui_rw(i64, i32, i32)
declare <4 x float> @__builtin_IB_OCL_3d_sample_l(i64, i64, <4 x float>, float)
declare <4 x float> @__builtin_IB_OCL_2darr_sample_d(i64, i64, <4 x float>, <2 x float>, <2 x float>)
declare <4 x float> @__builtin_IB_OCL_2darr_ldmcs(i64, <4 x i32>)
declare <4 x i32> @__builtin_IB_OCL_2darr_ld2dmsui(i64, <4 x i32>, i32, <4 x float>)
declare void @__builtin_IB_write_1d_u2i(i64, i32, <2 x i32>, i32)
declare i32 @__builtin_IB_get_image_depth(i64)

!100 = !{ptr @images, !{!{!"function_type", i32 0}}}
!igc.functions = !{!100}
