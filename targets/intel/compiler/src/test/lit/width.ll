; A kernel with too many live values runs 16 wide, and spills only if it demands 32.
; RUN: wavesmith report %s --target bmg --format json | FileCheck %s
; RUN: wavesmith check %s --target bmg | FileCheck %s --check-prefix=RUNS

; CHECK: "name": "free"
; CHECK: "simd": 16
; CHECK: "spillBytes": 0
; CHECK: "name": "fixed"
; CHECK: "simd": 32
; CHECK: "spillBytes": {{[1-9]}}

; RUNS: free: passed
; RUNS: fixed: passed

target triple = "spirv64-unknown-unknown"

define internal spir_func void @reverse(ptr addrspace(1) %x) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr [96 x i32], ptr addrspace(1) %x, i64 %id
  %all = load <96 x i32>, ptr addrspace(1) %at, align 16
  %reversed = call <96 x i32> @llvm.vector.reverse(<96 x i32> %all)
  store <96 x i32> %reversed, ptr addrspace(1) %at, align 16
  ret void
}

define spir_kernel void @free(ptr addrspace(1) %x) {
  call spir_func void @reverse(ptr addrspace(1) %x)
  ret void
}

define spir_kernel void @fixed(ptr addrspace(1) %x) !intel_reqd_sub_group_size !{i32 32} {
  call spir_func void @reverse(ptr addrspace(1) %x)
  ret void
}

declare i64 @_Z13get_global_idj(i32)
