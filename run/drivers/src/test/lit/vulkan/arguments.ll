; Arguments arrive from push constants, or from a buffer when they are too many, and so does the shape of the launch.
; REQUIRES: vulkan, spirv-tools
; RUN: wavesmith compile %s --target vulkan -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --kernel small --global 1 i8:-3 i16:500 i64:70000 bytes:0700000009000000 'i64[1]' | FileCheck %s --check-prefix=SMALL
; RUN: wavesmith-process run %t.spv --kernel large --global 1 i64:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15 i32:11 'i64[1]' | FileCheck %s --check-prefix=LARGE
; RUN: wavesmith-process run %t.spv --kernel shape --global 4,1 --local 2,1 --offset 100,0 --time 'i64[4]' | FileCheck %s --check-prefix=SHAPE
; RUN: not wavesmith-process run %t.spv --kernel shape --global 3 --local 2 'i64[4]' 2>&1 | FileCheck %s --check-prefix=PARTIAL
target triple = "spirv64-unknown-unknown"

; SMALL: i64[]:70506
define spir_kernel void @small(i8 %a, i16 %b, i64 %c, ptr byval({i32, i32}) %pair, ptr addrspace(1) %out) {
  %a.wide = sext i8 %a to i64
  %b.wide = sext i16 %b to i64
  %second = getelementptr {i32, i32}, ptr %pair, i32 0, i32 1
  %d = load i32, ptr %second
  %d.wide = sext i32 %d to i64
  %ab = add i64 %a.wide, %b.wide
  %cd = add i64 %c, %d.wide
  %sum = add i64 %ab, %cd
  store i64 %sum, ptr addrspace(1) %out
  ret void
}

; LARGE: i64[]:11
define spir_kernel void @large(<16 x i64> %numbers, i32 %index, ptr addrspace(1) %out) {
  %chosen = extractelement <16 x i64> %numbers, i32 %index
  store i64 %chosen, ptr addrspace(1) %out
  ret void
}

; SHAPE: time: {{[0-9.]+}} us
; SHAPE: i64[]:200,202,204,206
; PARTIAL: Vulkan needs whole work-groups, but 2,1,1 does not divide 3,1,1
define spir_kernel void @shape(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = call spir_func i64 @_Z20get_global_linear_idv()
  %dimensions = call spir_func i32 @_Z12get_work_dimv()
  %factor = zext i32 %dimensions to i64
  %product = mul i64 %id, %factor
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %index
  store i64 %product, ptr addrspace(1) %place
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z20get_global_linear_idv()
declare spir_func i32 @_Z12get_work_dimv()
