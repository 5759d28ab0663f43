; One local object may have atomics of every width beside plain bytes.
; REQUIRES: vulkan
; RUN: wavesmith compile %s --target vulkan -o %t.spv
; RUN: spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --global 4 --local 4 'u32[6]' | FileCheck %s
; CHECK: u32[]:0,4,12,50462976,589844,7{{$}}
target triple = "spirv64-unknown-unknown"

@state = internal addrspace(3) global [3 x i64] zeroinitializer, align 8

define spir_kernel void @count(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %wide = atomicrmw add ptr addrspace(3) @state, i64 4294967296 monotonic
  %word = atomicrmw add ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i64 8), i32 3 monotonic
  %mine = getelementptr i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i64 12), i64 %id
  %byte = trunc i64 %id to i8
  store i8 %byte, ptr addrspace(3) %mine
  %short = atomicrmw add ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i64 16), i16 5 monotonic
  store atomic i8 9, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i64 18) release, align 1
  store atomic i32 7, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i64 20) release, align 4
  call spir_func void @_Z7barrierj(i32 1)
  %all = load [6 x i32], ptr addrspace(3) @state
  store [6 x i32] %all, ptr addrspace(1) %out
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
