; Collectives declare the capabilities that they use. A broadcast has as many axes as its call.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-DAG: OpCapability Groups
; CHECK-DAG: OpCapability GroupNonUniformArithmetic
; CHECK-DAG: OpCapability GroupNonUniformClustered
; CHECK-DAG: OpCapability GroupNonUniformBallot
; CHECK-DAG: %[[#WORK_GROUP:]] = OpConstant %[[#]] 2
; CHECK-DAG: %[[#SUB_GROUP:]] = OpConstant %[[#]] 3
; CHECK: %[[#AXES:]] = OpCompositeConstruct
; CHECK: OpGroupBroadcast %[[#]] %[[#WORK_GROUP]] %[[#]] %[[#AXES]]
; CHECK: OpGroupUMin %[[#]] %[[#WORK_GROUP]] ExclusiveScan
; CHECK: OpGroupNonUniformBitwiseXor %[[#]] %[[#SUB_GROUP]] ClusteredReduce
; CHECK: OpGroupNonUniformLogicalAnd %[[#]] %[[#SUB_GROUP]] Reduce
; CHECK: %[[#MASK:]] = OpGroupNonUniformBallot
; CHECK: OpGroupNonUniformBallotBitCount %[[#]] %[[#SUB_GROUP]] InclusiveScan %[[#MASK]]
; CHECK: OpGroupNonUniformShuffle
define spir_kernel void @groups(i32 %n) {
  call i32 @_Z20work_group_broadcastjj(i32 %n, i32 0, i32 1)
  call i32 @_Z29work_group_scan_exclusive_minj(i32 %n)
  call i32 @_Z30sub_group_clustered_reduce_xorij(i32 %n, i32 4)
  call i32 @_Z40sub_group_non_uniform_reduce_logical_andi(i32 %n)
  %mask = call <4 x i32> @_Z16sub_group_balloti(i32 %n)
  call i32 @_Z31sub_group_ballot_inclusive_scanDv4_j(<4 x i32> %mask)
  call i32 @_Z31sub_group_non_uniform_broadcastij(i32 1, i32 %n)
  ret void
}

declare i32 @_Z20work_group_broadcastjj(i32, i32)
declare i32 @_Z29work_group_scan_exclusive_minj(i32)
declare i32 @_Z30sub_group_clustered_reduce_xorij(i32, i32)
declare i32 @_Z40sub_group_non_uniform_reduce_logical_andi(i32)
declare <4 x i32> @_Z16sub_group_balloti(i32)
declare i32 @_Z31sub_group_ballot_inclusive_scanDv4_j(<4 x i32>)
declare i32 @_Z31sub_group_non_uniform_broadcastij(i32, i32)
