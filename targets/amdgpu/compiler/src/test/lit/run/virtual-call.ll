; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[]:0' | FileCheck %s
; CHECK: i32[]:7{{$}}

target triple = "amdgcn-amd-amdhsa"

@table = internal addrspace(1) constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @seven] }
@object = addrspace(1) global ptr addrspace(1) getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr addrspace(1) @table, i32 0, i32 0, i32 2)

define internal i32 @seven() {
  ret i32 7
}

define amdgpu_kernel void @call(ptr addrspace(1) %out) {
  %methods = load ptr addrspace(1), ptr addrspace(1) @object
  %method = load ptr, ptr addrspace(1) %methods
  %result = call i32 %method()
  store i32 %result, ptr addrspace(1) %out
  ret void
}
