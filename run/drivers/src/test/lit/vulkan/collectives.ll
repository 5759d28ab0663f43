; Collectives give the same values whatever size the device gives its sub-groups.
; REQUIRES: vulkan, spirv-tools
; RUN: wavesmith compile %s --target vulkan -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --kernel scan --global 5,4 --local 5,4 'i32[20]' | FileCheck %s --check-prefix=SCAN
; RUN: wavesmith-process run %t.spv --kernel count --global 70 --local 70 'i32[1]' | FileCheck %s --check-prefix=COUNT
target triple = "spirv64-unknown-unknown"

; SCAN: i32[]:0,1,3,6,10,15,21,28,36,45,55,66,78,91,105,120,136,153,171,190
define spir_kernel void @scan(ptr addrspace(1) %out) {
  %index = call spir_func i64 @_Z20get_global_linear_idv()
  %own = trunc i64 %index to i32
  %sum = call spir_func i32 @_Z29work_group_scan_inclusive_addi(i32 %own)
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 %sum, ptr addrspace(1) %place
  ret void
}

; COUNT: i32[]:70
define spir_kernel void @count(ptr addrspace(1) %out) {
  %lanes = call spir_func i32 @_Z20sub_group_reduce_addi(i32 1)
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  %leads = icmp eq i32 %lane, 0
  %share = select i1 %leads, i32 %lanes, i32 0
  %old = atomicrmw add ptr addrspace(1) %out, i32 %share monotonic
  ret void
}

declare spir_func i64 @_Z20get_global_linear_idv()
declare spir_func i32 @_Z22get_sub_group_local_idv()
declare spir_func i32 @_Z29work_group_scan_inclusive_addi(i32) convergent
declare spir_func i32 @_Z20sub_group_reduce_addi(i32) convergent
