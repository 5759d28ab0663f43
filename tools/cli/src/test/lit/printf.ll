; OpenCL's printf gives the same text on the interpreter and, through the runtime's buffer, on AMD's GPUs.
; RUN: wavesmith run %s --global 2 --threads 1 'i32[]:7,7' | FileCheck %s --strict-whitespace --match-full-lines
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 2 --local 1 --threads 1 'i32[]:7,7' | FileCheck %s --strict-whitespace --match-full-lines
; RUN: wavesmith compile %s --target gfx1100 -O0 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 2 --local 1 --threads 1 'i32[]:7,7' | FileCheck %s --strict-whitespace --match-full-lines
; RUN: wavesmith compile %s --target gfx1100 -S -o %t.s && FileCheck %s --check-prefix=ASM < %t.s
target triple = "spirv64-unknown-unknown"

;      CHECK:item 0: first|-0001|100%
; CHECK-NEXT:1.50,-2.00,3.25 0xff,0x1 1.000000e-03
; CHECK-NEXT:item 1: other one|-0001|100%
; CHECK-NEXT:1.50,-2.00,3.25 0xff,0x1 1.000000e-03
; CHECK-NEXT:argument 1 = i32[]:0,0

; ASM: .value_kind: hidden_printf_buffer
; ASM: amdhsa.printf:
; The second entry is 2:3:16:8:8:%.2v3hlf %#v2hhx %e\n.
; ASM: 2\x3a3\x3a16\x3a8\x3a8\x3a\x25.2v3hlf \x25\x23v2hhx \x25e\x5cn
@line = private addrspace(2) constant [25 x i8] c"item %lu: %s|%05d|100%%\0A\00"
@vectors = private addrspace(2) constant [21 x i8] c"%.2v3hlf %#v2hhx %e\0A\00"
@first = private addrspace(2) constant [6 x i8] c"first\00"
@other = private addrspace(2) constant [10 x i8] c"other one\00"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %isFirst = icmp eq i64 %i, 0
  %word = select i1 %isFirst, ptr addrspace(2) @first, ptr addrspace(2) @other
  %status = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @line, i64 %i, ptr addrspace(2) %word, i32 -1)
  %ignored = call spir_func i32 (ptr addrspace(2), ...) @_Z18__spirv_ocl_printfPU3AS2Kcz(ptr addrspace(2) @vectors, <3 x float> <float 1.5, float -2.0, float 3.25>, <2 x i8> <i8 -1, i8 1>, double 0.001)
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %i
  store i32 %status, ptr addrspace(1) %at
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @printf(ptr addrspace(2), ...)
declare spir_func i32 @_Z18__spirv_ocl_printfPU3AS2Kcz(ptr addrspace(2), ...)
