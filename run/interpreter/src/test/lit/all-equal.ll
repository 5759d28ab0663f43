; Floats are compared as numbers: the two zeros are equal, and a NaN is not equal to itself.
; RUN: wavesmith run %s --global 2 'f32[]:0,-0.0' 'i32[2]' | FileCheck %s --check-prefix=EQUAL
; RUN: wavesmith run %s --global 2 'f32[]:nan,nan' 'i32[2]' | FileCheck %s --check-prefix=UNEQUAL
; RUN: wavesmith check %s --target gfx1100 --global 2 'f32[]:0,-0.0' 'i32[2]'

; EQUAL: i32[]:1,1
; UNEQUAL: i32[]:0,0
target triple = "spirv64"

define spir_kernel void @vote(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr float, ptr addrspace(1) %in, i64 %id
  %value = load float, ptr addrspace(1) %from
  %equal = call spir_func i32 @_Z31sub_group_non_uniform_all_equalf(float %value)
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %equal, ptr addrspace(1) %to
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @_Z31sub_group_non_uniform_all_equalf(float)
