; A pointer that becomes generic within a vector still leads to local or private memory.
; REQUIRES: vulkan
; RUN: wavesmith compile %s --target vulkan -O0 -o %t.spv
; RUN: wavesmith-process run %t.spv --global 2 'i32[3]' i32:1 | FileCheck %s

; CHECK: i32[]:5,6,7{{$}}
target triple = "spirv64"

@first = internal addrspace(3) global i32 poison
@second = internal addrspace(3) global i32 poison

define spir_kernel void @read(ptr addrspace(1) %out, i32 %given) {
  %own = alloca i32
  ; Lavapipe would load from an address that all lanes share even in a branch that none takes.
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %narrow = trunc i64 %id to i32
  %sum = add i32 %narrow, %given
  %lane = call i32 @llvm.umin.i32(i32 %sum, i32 1)
  store i32 5, ptr addrspace(3) @first
  store i32 6, ptr %own
  store i32 7, ptr addrspace(3) @second

  %locals = insertelement <2 x ptr addrspace(3)> zeroinitializer, ptr addrspace(3) @first, i32 %lane
  %wide.locals = addrspacecast <2 x ptr addrspace(3)> %locals to <2 x ptr addrspace(4)>
  %local = extractelement <2 x ptr addrspace(4)> %wide.locals, i32 %lane
  %x = load i32, ptr addrspace(4) %local
  store i32 %x, ptr addrspace(1) %out

  %privates = insertelement <2 x ptr> zeroinitializer, ptr %own, i32 %lane
  %wide.privates = addrspacecast <2 x ptr> %privates to <2 x ptr addrspace(4)>
  %private = extractelement <2 x ptr addrspace(4)> %wide.privates, i32 %lane
  %y = load i32, ptr addrspace(4) %private
  %out.y = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %y, ptr addrspace(1) %out.y

  %listed = extractelement <2 x ptr addrspace(3)> <ptr addrspace(3) @first, ptr addrspace(3) @second>, i32 %lane
  %z = load i32, ptr addrspace(3) %listed
  %out.z = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %z, ptr addrspace(1) %out.z
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
