; RUN: igc_opt -igc-resource-allocator -igc-sub-group-func-resolution -S %s 2>&1 | FileCheck %s

; CHECK-LABEL: @lanes(
; CHECK-NEXT:  store i32 16
; CHECK-NEXT:  @llvm.genx.GenISA.WaveShuffleIndex.f32(float %x, i32 %lane, i32 0)
; CHECK-NEXT:  @llvm.genx.GenISA.WavePrefix.f32(float %x, i8 12, i1 false, i1 true, i32 0)
; CHECK-NEXT:  [[BYTE:%.+]] = zext i1 %flag to i8
; CHECK-NEXT:  [[ALL:%.+]] = call i8 @llvm.genx.GenISA.WaveClustered.i8(i8 [[BYTE]], i8 8, i32 4, i32 0)
; CHECK-NEXT:  trunc i8 [[ALL]] to i1
; CHECK-NEXT:  [[FLOATS:%.+]] = call <2 x float> @llvm.genx.GenISA.simdBlockRead.v2f32.p1({{.*}}), !lsc.cache.ctrl
; CHECK-NEXT:  store <2 x float> [[FLOATS]]
; CHECK:       @llvm.genx.GenISA.simdMediaBlockWrite.i32.i32(i32 1, i32 %xOffset, i32 %yOffset, i32 1, i32 %lane)
define spir_kernel void @lanes(ptr addrspace(1) %memory, ptr addrspace(1) %image, float %x, i32 %lane, i1 %flag)
    !kernel_arg_base_type !{!"uint*", !"image2d_t"} !kernel_arg_access_qual !{!"none", !"read_write"} {
  %size = call i32 @__builtin_IB_get_simd_size()
  store i32 %size, ptr addrspace(1) %memory
  %a = call float @__builtin_IB_simd_shuffle_f(float %x, i32 %lane)
  %b = call float @__builtin_IB_sub_group_scan_FMax_f32(float %x)
  %c = call i1 @__builtin_IB_sub_group_clustered_reduce_LogicalAnd_i1(i1 %flag, i32 4)
  %bits = call <2 x i32> @__builtin_IB_cache_controls_simd_block_read_2_global(ptr addrspace(1) %memory, i32 3)
  %floats = bitcast <2 x i32> %bits to <2 x float>
  store <2 x float> %floats, ptr addrspace(1) %memory
  %number = ptrtoint ptr addrspace(1) %image to i32
  call void @__builtin_IB_simd_media_block_write_1(i32 %number, <2 x i32> zeroinitializer, i32 %lane)
  ret void
}

declare i32 @__builtin_IB_get_simd_size()
declare float @__builtin_IB_simd_shuffle_f(float, i32)
declare float @__builtin_IB_sub_group_scan_FMax_f32(float)
declare i1 @__builtin_IB_sub_group_clustered_reduce_LogicalAnd_i1(i1, i32)
declare <2 x i32> @__builtin_IB_cache_controls_simd_block_read_2_global(ptr addrspace(1), i32)
declare void @__builtin_IB_simd_media_block_write_1(i32, <2 x i32>, i32)

!igc.functions = !{!0}
!0 = !{ptr @lanes, !{!{!"function_type", i32 0}, !{!"sub_group_size", i32 16}}}
