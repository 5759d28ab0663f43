; SPIR-V's collectives take vectors where OpenCL C's take scalars, and the number of a lane in any width.
; RUN: wavesmith compile %s --target gfx1100 -verify-each -o %t.hsaco
; RUN: wavesmith run %t.hsaco --kernel all_equal --global 4 --local 4 'i32[]:5,6,7,8' | FileCheck %s --check-prefix=EQUAL
; RUN: wavesmith run %s --kernel all_equal --global 4 --local 4 'i32[]:5,6,7,8' | FileCheck %s --check-prefix=EQUAL
; RUN: wavesmith run %t.hsaco --kernel wide_lanes --global 4 --local 4 'i32[4]' | FileCheck %s --check-prefix=WIDE
; EQUAL: i32[]:0,0,0,0
; WIDE: i32[]:3,2,5,4
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func i1 @_Z31__spirv_GroupNonUniformAllEqualiDv2_i(i32, <2 x i32>)
declare spir_func i32 @_Z22__spirv_GroupBroadcastiim(i32, i32, i64)
declare spir_func i32 @_Z33__spirv_GroupNonUniformShuffleXoriim(i32, i32, i64)

define spir_kernel void @all_equal(ptr addrspace(1) %p) {
  %w = call spir_func i64 @_Z12get_local_idj(i32 0)
  %id = trunc i64 %w to i32
  %v = insertelement <2 x i32> zeroinitializer, i32 %id, i32 1
  %e = call spir_func i1 @_Z31__spirv_GroupNonUniformAllEqualiDv2_i(i32 3, <2 x i32> %v)
  %z = zext i1 %e to i32
  %q = getelementptr i32, ptr addrspace(1) %p, i64 %w
  store i32 %z, ptr addrspace(1) %q
  ret void
}

define spir_kernel void @wide_lanes(ptr addrspace(1) %p) {
  %w = call spir_func i64 @_Z12get_local_idj(i32 0)
  %id = trunc i64 %w to i32
  %a = call spir_func i32 @_Z22__spirv_GroupBroadcastiim(i32 3, i32 %id, i64 2)
  %b = call spir_func i32 @_Z33__spirv_GroupNonUniformShuffleXoriim(i32 3, i32 %id, i64 1)
  %z = add i32 %a, %b
  %q = getelementptr i32, ptr addrspace(1) %p, i64 %w
  store i32 %z, ptr addrspace(1) %q
  ret void
}
