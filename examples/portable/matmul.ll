; ModuleID = 'matmul.cl'
source_filename = "matmul.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

@matmul.left = internal unnamed_addr addrspace(3) global [16 x [16 x float]] undef, align 4
@matmul.right = internal unnamed_addr addrspace(3) global [16 x [16 x float]] undef, align 4

; Function Attrs: convergent norecurse nounwind
define spir_kernel void @matmul(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %a, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %b, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %c) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !11)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !14)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !16)
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6
  %call1.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %conv2.i = trunc i64 %call1.i to i32
  %call3.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #6
  %conv4.i = trunc i64 %call3.i to i32
  %call5.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #6
  %cmp.i3.not = icmp eq i32 %n, 0
  br i1 %cmp.i3.not, label %__clang_ocl_kern_imp_matmul.exit, label %for.body.i.lr.ph

for.body.i.lr.ph:                                 ; preds = %entry
  %conv6.i = trunc i64 %call5.i to i32
  %conv.i = trunc i64 %call.i to i32
  %mul.i = mul i32 %n, %conv6.i
  %add.i = add i32 %mul.i, %conv.i
  %idxprom9.i = and i64 %call3.i, 4294967295
  %arrayidx10.i = getelementptr inbounds nuw [16 x float], ptr addrspace(3) @matmul.left, i64 %idxprom9.i
  %idxprom11.i = and i64 %call.i, 4294967295
  %arrayidx12.i = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx10.i, i64 %idxprom11.i
  %arrayidx19.i = getelementptr inbounds nuw [16 x float], ptr addrspace(3) @matmul.right, i64 %idxprom9.i
  %arrayidx21.i = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx19.i, i64 %idxprom11.i
  %invariant.gep = getelementptr inbounds nuw float, ptr addrspace(3) @matmul.right, i64 %idxprom11.i
  %arrayidx30.i.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 4
  %gep.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 64
  %arrayidx30.i.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 8
  %gep.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 128
  %arrayidx30.i.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 12
  %gep.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 192
  %arrayidx30.i.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 16
  %gep.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 256
  %arrayidx30.i.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 20
  %gep.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 320
  %arrayidx30.i.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 24
  %gep.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 384
  %arrayidx30.i.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 28
  %gep.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 448
  %arrayidx30.i.8 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 32
  %gep.8 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 512
  %arrayidx30.i.9 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 36
  %gep.9 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 576
  %arrayidx30.i.10 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 40
  %gep.10 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 640
  %arrayidx30.i.11 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 44
  %gep.11 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 704
  %arrayidx30.i.12 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 48
  %gep.12 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 768
  %arrayidx30.i.13 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 52
  %gep.13 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 832
  %arrayidx30.i.14 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 56
  %gep.14 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 896
  %arrayidx30.i.15 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10.i, i64 60
  %gep.15 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 960
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i.lr.ph, %for.body.i
  %start.0.i5 = phi i32 [ 0, %for.body.i.lr.ph ], [ %add37.i, %for.body.i ]
  %sum.0.i4 = phi float [ 0.000000e+00, %for.body.i.lr.ph ], [ %49, %for.body.i ]
  %add8.i = add i32 %add.i, %start.0.i5
  %idxprom.i = zext i32 %add8.i to i64
  %arrayidx.i = getelementptr inbounds nuw float, ptr addrspace(1) %a, i64 %idxprom.i
  %0 = load float, ptr addrspace(1) %arrayidx.i, align 4, !tbaa !18, !alias.scope !11, !noalias !20
  store float %0, ptr addrspace(3) %arrayidx12.i, align 4, !tbaa !18, !noalias !21
  %add13.i = add i32 %start.0.i5, %conv4.i
  %mul14.i = mul i32 %add13.i, %n
  %add15.i = add i32 %mul14.i, %conv2.i
  %idxprom16.i = zext i32 %add15.i to i64
  %arrayidx17.i = getelementptr inbounds nuw float, ptr addrspace(1) %b, i64 %idxprom16.i
  %1 = load float, ptr addrspace(1) %arrayidx17.i, align 4, !tbaa !18, !alias.scope !14, !noalias !22
  store float %1, ptr addrspace(3) %arrayidx21.i, align 4, !tbaa !18, !noalias !21
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7, !noalias !21
  %2 = load float, ptr addrspace(3) %arrayidx10.i, align 4, !tbaa !18, !noalias !21
  %3 = load float, ptr addrspace(3) %invariant.gep, align 4, !tbaa !18, !noalias !21
  %4 = tail call float @llvm.fmuladd.f32(float %2, float %3, float %sum.0.i4)
  %5 = load float, ptr addrspace(3) %arrayidx30.i.1, align 4, !tbaa !18, !noalias !21
  %6 = load float, ptr addrspace(3) %gep.1, align 4, !tbaa !18, !noalias !21
  %7 = tail call float @llvm.fmuladd.f32(float %5, float %6, float %4)
  %8 = load float, ptr addrspace(3) %arrayidx30.i.2, align 4, !tbaa !18, !noalias !21
  %9 = load float, ptr addrspace(3) %gep.2, align 4, !tbaa !18, !noalias !21
  %10 = tail call float @llvm.fmuladd.f32(float %8, float %9, float %7)
  %11 = load float, ptr addrspace(3) %arrayidx30.i.3, align 4, !tbaa !18, !noalias !21
  %12 = load float, ptr addrspace(3) %gep.3, align 4, !tbaa !18, !noalias !21
  %13 = tail call float @llvm.fmuladd.f32(float %11, float %12, float %10)
  %14 = load float, ptr addrspace(3) %arrayidx30.i.4, align 4, !tbaa !18, !noalias !21
  %15 = load float, ptr addrspace(3) %gep.4, align 4, !tbaa !18, !noalias !21
  %16 = tail call float @llvm.fmuladd.f32(float %14, float %15, float %13)
  %17 = load float, ptr addrspace(3) %arrayidx30.i.5, align 4, !tbaa !18, !noalias !21
  %18 = load float, ptr addrspace(3) %gep.5, align 4, !tbaa !18, !noalias !21
  %19 = tail call float @llvm.fmuladd.f32(float %17, float %18, float %16)
  %20 = load float, ptr addrspace(3) %arrayidx30.i.6, align 4, !tbaa !18, !noalias !21
  %21 = load float, ptr addrspace(3) %gep.6, align 4, !tbaa !18, !noalias !21
  %22 = tail call float @llvm.fmuladd.f32(float %20, float %21, float %19)
  %23 = load float, ptr addrspace(3) %arrayidx30.i.7, align 4, !tbaa !18, !noalias !21
  %24 = load float, ptr addrspace(3) %gep.7, align 4, !tbaa !18, !noalias !21
  %25 = tail call float @llvm.fmuladd.f32(float %23, float %24, float %22)
  %26 = load float, ptr addrspace(3) %arrayidx30.i.8, align 4, !tbaa !18, !noalias !21
  %27 = load float, ptr addrspace(3) %gep.8, align 4, !tbaa !18, !noalias !21
  %28 = tail call float @llvm.fmuladd.f32(float %26, float %27, float %25)
  %29 = load float, ptr addrspace(3) %arrayidx30.i.9, align 4, !tbaa !18, !noalias !21
  %30 = load float, ptr addrspace(3) %gep.9, align 4, !tbaa !18, !noalias !21
  %31 = tail call float @llvm.fmuladd.f32(float %29, float %30, float %28)
  %32 = load float, ptr addrspace(3) %arrayidx30.i.10, align 4, !tbaa !18, !noalias !21
  %33 = load float, ptr addrspace(3) %gep.10, align 4, !tbaa !18, !noalias !21
  %34 = tail call float @llvm.fmuladd.f32(float %32, float %33, float %31)
  %35 = load float, ptr addrspace(3) %arrayidx30.i.11, align 4, !tbaa !18, !noalias !21
  %36 = load float, ptr addrspace(3) %gep.11, align 4, !tbaa !18, !noalias !21
  %37 = tail call float @llvm.fmuladd.f32(float %35, float %36, float %34)
  %38 = load float, ptr addrspace(3) %arrayidx30.i.12, align 4, !tbaa !18, !noalias !21
  %39 = load float, ptr addrspace(3) %gep.12, align 4, !tbaa !18, !noalias !21
  %40 = tail call float @llvm.fmuladd.f32(float %38, float %39, float %37)
  %41 = load float, ptr addrspace(3) %arrayidx30.i.13, align 4, !tbaa !18, !noalias !21
  %42 = load float, ptr addrspace(3) %gep.13, align 4, !tbaa !18, !noalias !21
  %43 = tail call float @llvm.fmuladd.f32(float %41, float %42, float %40)
  %44 = load float, ptr addrspace(3) %arrayidx30.i.14, align 4, !tbaa !18, !noalias !21
  %45 = load float, ptr addrspace(3) %gep.14, align 4, !tbaa !18, !noalias !21
  %46 = tail call float @llvm.fmuladd.f32(float %44, float %45, float %43)
  %47 = load float, ptr addrspace(3) %arrayidx30.i.15, align 4, !tbaa !18, !noalias !21
  %48 = load float, ptr addrspace(3) %gep.15, align 4, !tbaa !18, !noalias !21
  %49 = tail call float @llvm.fmuladd.f32(float %47, float %48, float %46)
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7, !noalias !21
  %add37.i = add i32 %start.0.i5, 16
  %cmp.i = icmp ult i32 %add37.i, %n
  br i1 %cmp.i, label %for.body.i, label %__clang_ocl_kern_imp_matmul.exit

__clang_ocl_kern_imp_matmul.exit:                 ; preds = %for.body.i, %entry
  %mul39.i.pre-phi = phi i32 [ 0, %entry ], [ %mul.i, %for.body.i ]
  %sum.0.i.lcssa = phi float [ 0.000000e+00, %entry ], [ %49, %for.body.i ]
  %add40.i = add i32 %mul39.i.pre-phi, %conv2.i
  %idxprom41.i = zext i32 %add40.i to i64
  %arrayidx42.i = getelementptr inbounds nuw float, ptr addrspace(1) %c, i64 %idxprom41.i
  store float %sum.0.i.lcssa, ptr addrspace(1) %arrayidx42.i, align 4, !tbaa !18, !alias.scope !16, !noalias !23
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define spir_func void @__clang_ocl_kern_imp_matmul(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %a, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %b, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %c) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #6
  %conv2 = trunc i64 %call1 to i32
  %call3 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 1) #6
  %conv4 = trunc i64 %call3 to i32
  %call5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #6
  %cmp63.not = icmp eq i32 %n, 0
  br i1 %cmp63.not, label %for.cond.cleanup, label %for.body.lr.ph

for.body.lr.ph:                                   ; preds = %entry
  %conv6 = trunc i64 %call5 to i32
  %conv = trunc i64 %call to i32
  %mul = mul i32 %n, %conv6
  %add = add i32 %mul, %conv
  %idxprom9 = and i64 %call3, 4294967295
  %arrayidx10 = getelementptr inbounds nuw [16 x float], ptr addrspace(3) @matmul.left, i64 %idxprom9
  %idxprom11 = and i64 %call, 4294967295
  %arrayidx12 = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx10, i64 %idxprom11
  %arrayidx19 = getelementptr inbounds nuw [16 x float], ptr addrspace(3) @matmul.right, i64 %idxprom9
  %arrayidx21 = getelementptr inbounds nuw float, ptr addrspace(3) %arrayidx19, i64 %idxprom11
  %invariant.gep = getelementptr inbounds nuw float, ptr addrspace(3) @matmul.right, i64 %idxprom11
  %arrayidx30.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 4
  %gep.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 64
  %arrayidx30.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 8
  %gep.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 128
  %arrayidx30.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 12
  %gep.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 192
  %arrayidx30.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 16
  %gep.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 256
  %arrayidx30.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 20
  %gep.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 320
  %arrayidx30.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 24
  %gep.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 384
  %arrayidx30.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 28
  %gep.7 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 448
  %arrayidx30.8 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 32
  %gep.8 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 512
  %arrayidx30.9 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 36
  %gep.9 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 576
  %arrayidx30.10 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 40
  %gep.10 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 640
  %arrayidx30.11 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 44
  %gep.11 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 704
  %arrayidx30.12 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 48
  %gep.12 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 768
  %arrayidx30.13 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 52
  %gep.13 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 832
  %arrayidx30.14 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 56
  %gep.14 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 896
  %arrayidx30.15 = getelementptr inbounds nuw i8, ptr addrspace(3) %arrayidx10, i64 60
  %gep.15 = getelementptr inbounds nuw i8, ptr addrspace(3) %invariant.gep, i64 960
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  %mul39.pre-phi = phi i32 [ 0, %entry ], [ %mul, %for.body ]
  %sum.0.lcssa = phi float [ 0.000000e+00, %entry ], [ %49, %for.body ]
  %add40 = add i32 %mul39.pre-phi, %conv2
  %idxprom41 = zext i32 %add40 to i64
  %arrayidx42 = getelementptr inbounds nuw float, ptr addrspace(1) %c, i64 %idxprom41
  store float %sum.0.lcssa, ptr addrspace(1) %arrayidx42, align 4, !tbaa !18
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %start.065 = phi i32 [ 0, %for.body.lr.ph ], [ %add37, %for.body ]
  %sum.064 = phi float [ 0.000000e+00, %for.body.lr.ph ], [ %49, %for.body ]
  %add8 = add i32 %add, %start.065
  %idxprom = zext i32 %add8 to i64
  %arrayidx = getelementptr inbounds nuw float, ptr addrspace(1) %a, i64 %idxprom
  %0 = load float, ptr addrspace(1) %arrayidx, align 4, !tbaa !18
  store float %0, ptr addrspace(3) %arrayidx12, align 4, !tbaa !18
  %add13 = add i32 %start.065, %conv4
  %mul14 = mul i32 %add13, %n
  %add15 = add i32 %mul14, %conv2
  %idxprom16 = zext i32 %add15 to i64
  %arrayidx17 = getelementptr inbounds nuw float, ptr addrspace(1) %b, i64 %idxprom16
  %1 = load float, ptr addrspace(1) %arrayidx17, align 4, !tbaa !18
  store float %1, ptr addrspace(3) %arrayidx21, align 4, !tbaa !18
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7
  %2 = load float, ptr addrspace(3) %arrayidx10, align 4, !tbaa !18
  %3 = load float, ptr addrspace(3) %invariant.gep, align 4, !tbaa !18
  %4 = tail call float @llvm.fmuladd.f32(float %2, float %3, float %sum.064)
  %5 = load float, ptr addrspace(3) %arrayidx30.1, align 4, !tbaa !18
  %6 = load float, ptr addrspace(3) %gep.1, align 4, !tbaa !18
  %7 = tail call float @llvm.fmuladd.f32(float %5, float %6, float %4)
  %8 = load float, ptr addrspace(3) %arrayidx30.2, align 4, !tbaa !18
  %9 = load float, ptr addrspace(3) %gep.2, align 4, !tbaa !18
  %10 = tail call float @llvm.fmuladd.f32(float %8, float %9, float %7)
  %11 = load float, ptr addrspace(3) %arrayidx30.3, align 4, !tbaa !18
  %12 = load float, ptr addrspace(3) %gep.3, align 4, !tbaa !18
  %13 = tail call float @llvm.fmuladd.f32(float %11, float %12, float %10)
  %14 = load float, ptr addrspace(3) %arrayidx30.4, align 4, !tbaa !18
  %15 = load float, ptr addrspace(3) %gep.4, align 4, !tbaa !18
  %16 = tail call float @llvm.fmuladd.f32(float %14, float %15, float %13)
  %17 = load float, ptr addrspace(3) %arrayidx30.5, align 4, !tbaa !18
  %18 = load float, ptr addrspace(3) %gep.5, align 4, !tbaa !18
  %19 = tail call float @llvm.fmuladd.f32(float %17, float %18, float %16)
  %20 = load float, ptr addrspace(3) %arrayidx30.6, align 4, !tbaa !18
  %21 = load float, ptr addrspace(3) %gep.6, align 4, !tbaa !18
  %22 = tail call float @llvm.fmuladd.f32(float %20, float %21, float %19)
  %23 = load float, ptr addrspace(3) %arrayidx30.7, align 4, !tbaa !18
  %24 = load float, ptr addrspace(3) %gep.7, align 4, !tbaa !18
  %25 = tail call float @llvm.fmuladd.f32(float %23, float %24, float %22)
  %26 = load float, ptr addrspace(3) %arrayidx30.8, align 4, !tbaa !18
  %27 = load float, ptr addrspace(3) %gep.8, align 4, !tbaa !18
  %28 = tail call float @llvm.fmuladd.f32(float %26, float %27, float %25)
  %29 = load float, ptr addrspace(3) %arrayidx30.9, align 4, !tbaa !18
  %30 = load float, ptr addrspace(3) %gep.9, align 4, !tbaa !18
  %31 = tail call float @llvm.fmuladd.f32(float %29, float %30, float %28)
  %32 = load float, ptr addrspace(3) %arrayidx30.10, align 4, !tbaa !18
  %33 = load float, ptr addrspace(3) %gep.10, align 4, !tbaa !18
  %34 = tail call float @llvm.fmuladd.f32(float %32, float %33, float %31)
  %35 = load float, ptr addrspace(3) %arrayidx30.11, align 4, !tbaa !18
  %36 = load float, ptr addrspace(3) %gep.11, align 4, !tbaa !18
  %37 = tail call float @llvm.fmuladd.f32(float %35, float %36, float %34)
  %38 = load float, ptr addrspace(3) %arrayidx30.12, align 4, !tbaa !18
  %39 = load float, ptr addrspace(3) %gep.12, align 4, !tbaa !18
  %40 = tail call float @llvm.fmuladd.f32(float %38, float %39, float %37)
  %41 = load float, ptr addrspace(3) %arrayidx30.13, align 4, !tbaa !18
  %42 = load float, ptr addrspace(3) %gep.13, align 4, !tbaa !18
  %43 = tail call float @llvm.fmuladd.f32(float %41, float %42, float %40)
  %44 = load float, ptr addrspace(3) %arrayidx30.14, align 4, !tbaa !18
  %45 = load float, ptr addrspace(3) %gep.14, align 4, !tbaa !18
  %46 = tail call float @llvm.fmuladd.f32(float %44, float %45, float %43)
  %47 = load float, ptr addrspace(3) %arrayidx30.15, align 4, !tbaa !18
  %48 = load float, ptr addrspace(3) %gep.15, align 4, !tbaa !18
  %49 = tail call float @llvm.fmuladd.f32(float %47, float %48, float %46)
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #7
  %add37 = add i32 %start.065, 16
  %cmp = icmp ult i32 %add37, %n
  br i1 %cmp, label %for.body, label %for.cond.cleanup
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #5

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #6 = { convergent nounwind willreturn memory(none) }
attributes #7 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 0, i32 1, i32 1, i32 1}
!8 = !{!"none", !"none", !"none", !"none"}
!9 = !{!"uint", !"float*", !"float*", !"float*"}
!10 = !{!"", !"restrict const", !"restrict const", !"restrict"}
!11 = !{!12}
!12 = distinct !{!12, !13, !"__clang_ocl_kern_imp_matmul: %a"}
!13 = distinct !{!13, !"__clang_ocl_kern_imp_matmul"}
!14 = !{!15}
!15 = distinct !{!15, !13, !"__clang_ocl_kern_imp_matmul: %b"}
!16 = !{!17}
!17 = distinct !{!17, !13, !"__clang_ocl_kern_imp_matmul: %c"}
!18 = !{!19, !19, i64 0}
!19 = !{!"float", !5, i64 0}
!20 = !{!15, !17}
!21 = !{!12, !15, !17}
!22 = !{!12, !17}
!23 = !{!12, !15}
