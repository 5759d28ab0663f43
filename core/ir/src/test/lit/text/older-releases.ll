; Typed pointers, debug intrinsics, older attributes and dropped intrinsics are upgraded.
; RUN: opt -S %s | FileCheck %s --implicit-check-not=llvm.dbg.value --implicit-check-not=atomic.inc

; CHECK: define i32 @old(ptr addrspace(1) captures(none) %p) #0
; CHECK-NEXT: #dbg_value(ptr addrspace(1) %p,
; CHECK-NEXT: %first = load i32, ptr @array, align 4
; CHECK-NEXT: %1 = atomicrmw uinc_wrap ptr addrspace(1) %p, i32 %first syncscope("agent") monotonic
; CHECK-NEXT: %larger = call i32 @llvm.umax.i32(i32 %1, i32 1)
; CHECK: declare i32 @llvm.umax.i32(i32, i32)
; CHECK: attributes #0 = { memory(argmem: readwrite) }

@array = global [4 x i32] zeroinitializer

define i32 @old(i32 addrspace(1)* nocapture %p) argmemonly !dbg !0 {
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %p, metadata !1, metadata !DIExpression()), !dbg !2
  %first = load i32, i32* getelementptr ([4 x i32], [4 x i32]* @array, i32 0, i32 0)
  %count = call i32 @llvm.amdgcn.atomic.inc.i32.p1i32(i32 addrspace(1)* %p, i32 %first, i32 2, i32 0, i1 false)
  %larger = call i32 @llvm.umax(i32 %count, i32 1)
  ret i32 %larger
}

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare i32 @llvm.amdgcn.atomic.inc.i32.p1i32(i32 addrspace(1)*, i32, i32, i32, i1)

!0 = distinct !DISubprogram(name: "old")
!1 = !DILocalVariable(name: "p", scope: !0)
!2 = !DILocation(line: 1, scope: !0)
