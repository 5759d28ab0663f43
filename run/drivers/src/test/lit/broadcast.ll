; Each work-item gets the value of the one that the broadcast names in its own work-group.
; REQUIRES: opencl, spirv-tools
; RUN: wavesmith compile %s --target spirv64 -o %t.spv && spirv-val %t.spv
; RUN: wavesmith run %t.spv --kernel line --global 8 --local 4 'i32[8]' | FileCheck %s --check-prefix=LINE
; RUN: wavesmith run %t.spv --kernel plane --global 4,3 --local 2,3 'i32[12]' | FileCheck %s --check-prefix=PLANE
; RUN: wavesmith run %t.spv --kernel space --global 2,2,4 --local 2,2,2 'i32[16]' | FileCheck %s --check-prefix=SPACE
target triple = "spirv64-unknown-unknown"

; LINE: i32[]:2,2,2,2,6,6,6,6
define spir_kernel void @line(ptr addrspace(1) %out) {
  %index = call spir_func i64 @_Z20get_global_linear_idv()
  %own = trunc i64 %index to i32
  %chosen = call spir_func i32 @_Z20work_group_broadcastim(i32 %own, i64 2)
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 %chosen, ptr addrspace(1) %place
  ret void
}

; PLANE: i32[]:9,9,11,11,9,9,11,11,9,9,11,11
define spir_kernel void @plane(ptr addrspace(1) %out) {
  %index = call spir_func i64 @_Z20get_global_linear_idv()
  %own = trunc i64 %index to i32
  %chosen = call spir_func i32 @_Z20work_group_broadcastimm(i32 %own, i64 1, i64 2)
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 %chosen, ptr addrspace(1) %place
  ret void
}

; SPACE: i32[]:5,5,5,5,5,5,5,5,13,13,13,13,13,13,13,13
define spir_kernel void @space(ptr addrspace(1) %out) {
  %index = call spir_func i64 @_Z20get_global_linear_idv()
  %own = trunc i64 %index to i32
  %chosen = call spir_func i32 @_Z20work_group_broadcastimmm(i32 %own, i64 1, i64 0, i64 1)
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 %chosen, ptr addrspace(1) %place
  ret void
}

declare spir_func i64 @_Z20get_global_linear_idv()
declare spir_func i32 @_Z20work_group_broadcastim(i32, i64) convergent
declare spir_func i32 @_Z20work_group_broadcastimm(i32, i64, i64) convergent
declare spir_func i32 @_Z20work_group_broadcastimmm(i32, i64, i64, i64) convergent
