; RUN: wavesmith run %s --kernel reverse --global 4 --local 4 'i32[]:1,2,3,4' local:16 | FileCheck %s --check-prefix=REVERSE
; RUN: wavesmith run %s --kernel maths --global 1 'f32[4]' | FileCheck %s --check-prefix=MATHS
; RUN: not wavesmith run %s --kernel reverse --global 4 --local 4 'i32[]:1,2,3,4' local:12 2>&1 | FileCheck %s --check-prefix=BOUNDS
; RUN: not wavesmith run %s --kernel deserted --global 2 2>&1 | FileCheck %s --check-prefix=BARRIER

; REVERSE: i32[]:4,7,9,10
; MATHS: f32[]:0.8427008,24.0,2.0,255.0
; BOUNDS: work-item 3,0,0 of group 0,0,0: out of bounds: store of 4 bytes at offset 12 of argument 2, which has 12 bytes
; BARRIER: work-item 1,0,0 does not reach this barrier

target triple = "spirv64-unknown-unknown"

define spir_kernel void @reverse(ptr addrspace(1) %data, ptr addrspace(3) %shared) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %element = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %value = load i32, ptr addrspace(1) %element
  %own = getelementptr i32, ptr addrspace(3) %shared, i64 %id
  store i32 %value, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 1)
  %mirror = sub i64 3, %id
  %theirs = getelementptr i32, ptr addrspace(3) %shared, i64 %mirror
  %reversed = load i32, ptr addrspace(3) %theirs
  %sum = call spir_func i32 @_Z29work_group_scan_inclusive_addi(i32 %reversed)
  store i32 %sum, ptr addrspace(1) %element
  ret void
}

define spir_kernel void @maths(ptr addrspace(1) %out) {
  %erf = call spir_func float @_Z3erff(float 1.0)
  %gamma = call spir_func float @_Z6tgammaf(float 5.0)
  %root = call spir_func float @_Z5rootnfi(float 32.0, i32 5)
  %byte = call spir_func i8 @_Z17convert_uchar_satf(float 300.0)
  %saturated = uitofp i8 %byte to float
  %a = insertelement <4 x float> poison, float %erf, i32 0
  %b = insertelement <4 x float> %a, float %gamma, i32 1
  %c = insertelement <4 x float> %b, float %root, i32 2
  %d = insertelement <4 x float> %c, float %saturated, i32 3
  store <4 x float> %d, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @deserted() {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %wait, label %end

wait:
  call spir_func void @_Z7barrierj(i32 1)
  br label %end

end:
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32)
declare spir_func i32 @_Z29work_group_scan_inclusive_addi(i32)
declare spir_func float @_Z3erff(float)
declare spir_func float @_Z6tgammaf(float)
declare spir_func float @_Z5rootnfi(float, i32)
declare spir_func i8 @_Z17convert_uchar_satf(float)
