; The work-group size that a kernel requires does not hold where another kernel calls it.
; RUN: wavesmith run %s --kernel free --global 4 --local 2 'i64[4]' | FileCheck %s --check-prefix=FREE
; RUN: wavesmith compile %s --target bmg -o %t.zebin
; RUN: wavesmith run %t.zebin --kernel free --global 4 --local 2 'i64[4]' | FileCheck %s --check-prefix=FREE
; RUN: wavesmith run %t.zebin --kernel fixed --global 4 'i64[4]' | FileCheck %s --check-prefix=FIXED
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --kernel free --global 4 --local 2 'i64[4]' | FileCheck %s --check-prefix=FREE
; RUN: wavesmith run %t.hsaco --kernel fixed --global 4 'i64[4]' | FileCheck %s --check-prefix=FIXED
; RUN: wavesmith compile %s --target vulkan -o %t.spv
; RUN: %if vulkan %{ wavesmith-process run %t.spv --kernel free --global 4 --local 2 'i64[4]' | FileCheck %s --check-prefix=FREE %}

; FREE: i64[]:2,2,2,2{{$}}
; FIXED: i64[]:4,4,4,4{{$}}

target triple = "spirv64"

define spir_kernel void @fixed(ptr addrspace(1) %out) !reqd_work_group_size !0 {
  call spir_func void @body(ptr addrspace(1) %out)
  ret void
}

define spir_func void @body(ptr addrspace(1) %out) !reqd_work_group_size !0 {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %size = call spir_func i64 @_Z14get_local_sizej(i32 0)
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %size, ptr addrspace(1) %place
  ret void
}

define spir_kernel void @free(ptr addrspace(1) %out) {
  call spir_kernel void @fixed(ptr addrspace(1) %out)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z14get_local_sizej(i32)

!0 = !{i32 4, i32 1, i32 1}
