; The builtins of extensions are instructions. llc wants each extension enabled; `compile` takes the call as the request.
; RUN: llc --spirv-ext=all %s -o - | FileCheck %s
; RUN: llc --spirv-ext=all %s -filetype=obj -o - | spirv-val
; RUN: wavesmith compile %s --target spirv64 -S -o - | FileCheck %s
; RUN: not llc --spirv-ext=all,-SPV_INTEL_subgroups %s -o - 2>&1 | FileCheck %s --check-prefix=OFF
; RUN: not llc --spirv-ext=+SPV_NONE %s -o - 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: error: unknown SPIR-V extension '+SPV_NONE'
target triple = "spirv64-unknown-unknown"

; CHECK-DAG: OpExtension "SPV_INTEL_subgroups"
; CHECK-DAG: OpExtension "SPV_KHR_cooperative_matrix"
; CHECK-DAG: OpCapability DotProductInput4x8BitPacked
; CHECK-DAG: %[[#MATRIX:]] = OpTypeCooperativeMatrixKHR

; CHECK: %[[#A:]] = OpSubgroupBlockReadINTEL
; CHECK: %[[#B:]] = OpBitFieldUExtract %[[#]] %[[#A]]
; CHECK: OpSUDot %[[#]] %[[#B]] %[[#A]] PackedVectorFormat4x8Bit
; CHECK: OpGroupIMulKHR
; CHECK: OpControlBarrierArriveINTEL
; CHECK: OpReadClockKHR
; CHECK: OpConvertBF16ToFINTEL
; CHECK: OpCooperativeMatrixLoadKHR %[[#MATRIX]]
; CHECK: OpCooperativeMatrixLengthKHR %[[#]] %[[#MATRIX]]
define spir_kernel void @all(ptr addrspace(1) %p) {
  ; OFF: builtins.ll:[[#@LINE+1]]:3: error: this needs an extension of SPIR-V; give llc -spirv-ext=+SPV_INTEL_subgroups
  %a = call spir_func i32 @_Z26intel_sub_group_block_readPU3AS1Kj(ptr addrspace(1) %p)
  %b = call spir_func i32 @_Z25bitfield_extract_unsignedjjj(i32 %a, i32 3, i32 4)
  %c = call spir_func i32 @_Z20dot_4x8packed_us_intjj(i32 %a, i32 %b)
  %d = call spir_func i32 @_Z21work_group_reduce_muli(i32 %c)
  call spir_func void @_Z31intel_work_group_barrier_arrivej(i32 1)
  %e = call spir_func i64 @_Z17clock_read_devicev()
  %f = call spir_func float @_Z31intel_convert_as_bfloat16_floatt(i16 7)
  %m = call spir_func target("spirv.CooperativeMatrixKHR", i32, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %p, i32 0, i64 8)
  %n = call spir_func i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", i32, 3, 8, 8, 2) %m)
  ret void
}

declare spir_func i32 @_Z26intel_sub_group_block_readPU3AS1Kj(ptr addrspace(1))
declare spir_func i32 @_Z25bitfield_extract_unsignedjjj(i32, i32, i32)
declare spir_func i32 @_Z20dot_4x8packed_us_intjj(i32, i32)
declare spir_func i32 @_Z21work_group_reduce_muli(i32)
declare spir_func void @_Z31intel_work_group_barrier_arrivej(i32)
declare spir_func i64 @_Z17clock_read_devicev()
declare spir_func float @_Z31intel_convert_as_bfloat16_floatt(i16)
declare spir_func target("spirv.CooperativeMatrixKHR", i32, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i64)
declare spir_func i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", i32, 3, 8, 8, 2))
