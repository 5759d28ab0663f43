; Every construct is printed back as it stands here, which is as LLVM prints it.
; RUN: opt -S %s -o %t.ll
; RUN: FileCheck %s --input-file=%t.ll
; RUN: %if opt-22 %{ opt-22 -S %s -o %t.llvm.ll && diff %t.ll %t.llvm.ll %}
; RUN: %if opt-22 %{ opt-22 %s -o %t.bc && opt -S %t.bc | FileCheck %s %}

; CHECK: %pair = type { i32, [2 x half] }
; CHECK: @table = internal unnamed_addr addrspace(4) constant [2 x %pair] [%pair { i32 -1, [2 x half] [half 0xH3C00, half 0xH7E01] }, %pair zeroinitializer], section "data", align 16
; CHECK: @"odd name" = protected global <{ i8, ptr }> <{ i8 1, ptr getelementptr inbounds (i8, ptr @text, i64 2) }>, comdat($group)
; CHECK: @text = private constant [4 x i8] c"a\22\0A\00"
; CHECK: @wide = global i129 -340282366920938463463374607431768211456
; CHECK: @numbers = global [4 x double] [double 1.000000e-01, double 0x3E7AD7F29ABCAF48, double -0.000000e+00, double 0x7FF0000000000000]
; CHECK: @other = alias i8, ptr @text
; CHECK: define amdgpu_kernel void @kernel(ptr addrspace(1) noalias align 4 captures(none) %out, i32 range(i32 0, 9) %n, float nofpclass(nan ninf) %x) #0 !dbg [[KERNEL:![0-9]+]] {
; CHECK: %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK-NEXT: #dbg_value(i32 %i, [[VARIABLE:![0-9]+]], !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value), {{![0-9]+}})
; CHECK: %0 = fadd nnan contract <2 x float> %pack, splat (float 2.500000e+00)
; CHECK: %old = atomicrmw volatile uinc_wrap ptr addrspace(1) %out, i32 7 syncscope("agent") acquire, align 4
; CHECK: %both = cmpxchg weak ptr addrspace(1) %out, i32 %old, i32 1 acq_rel monotonic, align 4
; CHECK: call void asm sideeffect "s_nop 0", "v"(i32 %n)
; CHECK: %printed = tail call i32 (ptr, ...) @printf(ptr nonnull @text, i32 %n) [ "tag"(i32 1) ]
; CHECK: attributes #0 = { nounwind memory(read, argmem: readwrite) "key"="value" }
; CHECK: [[KERNEL]] = distinct !DISubprogram(name: "kernel", {{.*}} spFlags: DISPFlagDefinition | DISPFlagOptimized,
; CHECK: [[VARIABLE]] = !DILocalVariable(name: "i", scope: [[KERNEL]],
; CHECK: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

source_filename = "every-construct.cl"
target triple = "amdgcn-amd-amdhsa"

%pair = type { i32, [2 x half] }

$group = comdat any

@table = internal unnamed_addr addrspace(4) constant [2 x %pair] [%pair { i32 -1, [2 x half] [half 1.0, half 0xH7E01] }, %pair zeroinitializer], section "data", align 16
@"odd name" = protected global <{ i8, ptr }> <{ i8 1, ptr getelementptr inbounds (i8, ptr @text, i64 2) }>, comdat($group)
@text = private constant [4 x i8] c"a\22\0A\00"
@wide = global i129 340282366920938463463374607431768211456
@numbers = global [4 x double] [double 0.1, double 1.0e-7, double -0.0, double 0x7FF0000000000000]
@other = alias i8, ptr @text

declare i32 @printf(ptr, ...)

define amdgpu_kernel void @kernel(ptr addrspace(1) align 4 noalias captures(none) %out, i32 range(i32 0, 9) %n, float nofpclass(nan ninf) %x) #7 !dbg !4 {
entry:
  %slot = alloca %pair, i32 %n, align 8, addrspace(5)
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i32 %i, !7, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value), !9)
  %next = add nuw nsw i32 %i, 1, !dbg !9
  %pack = insertelement <2 x float> poison, float %x, i32 %i
  %0 = fadd contract nnan <2 x float> %pack, <float 2.5, float 2.5>
  %mixed = shufflevector <2 x float> %0, <2 x float> undef, <3 x i32> <i32 1, i32 poison, i32 2>
  %field = getelementptr inbounds nuw %pair, ptr addrspace(5) %slot, i32 0, i32 1, i32 %i
  %half = fptrunc float %x to half
  store half %half, ptr addrspace(5) %field, !nontemporal !10
  %more = icmp samesign ult i32 %next, %n
  br i1 %more, label %loop, label %1, !llvm.loop !11

1:
  %old = atomicrmw volatile uinc_wrap ptr addrspace(1) %out, i32 7 syncscope("agent") acquire
  %both = cmpxchg weak ptr addrspace(1) %out, i32 %old, i32 1 acq_rel monotonic
  %won = extractvalue { i32, i1 } %both, 1
  %again = insertvalue { i32, i1 } %both, i32 3, 0
  %seen = load atomic i32, ptr addrspace(1) %out seq_cst, align 4
  %long = zext nneg i32 %seen to i64
  %negated = fneg fast float %x
  %picked = select i1 %won, float %negated, float 1.0
  %frozen = freeze float %picked
  fence syncscope("workgroup") release
  call void asm sideeffect "s_nop 0", "v"(i32 %n)
  %printed = tail call i32 (ptr, ...) @printf(ptr nonnull @text, i32 %n) [ "tag"(i32 1) ]
  switch i32 %n, label %done [ i32 1, label %never ]

never:
  unreachable

done:
  ret void
}

attributes #7 = { "key"="value" memory(read, argmem: readwrite) nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "every-construct.cl", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "kernel", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!7 = !DILocalVariable(name: "i", scope: !4, file: !1, line: 2, type: !8)
!8 = !DIBasicType(tag: DW_TAG_base_type, size: 32, name: "int", encoding: DW_ATE_signed)
!9 = !DILocation(line: 2, column: 0, scope: !4)
!10 = !{i32 1}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
