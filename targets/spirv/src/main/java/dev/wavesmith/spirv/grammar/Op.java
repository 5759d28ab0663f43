package dev.wavesmith.spirv.grammar;

import static dev.wavesmith.spirv.grammar.Capability.Addresses;
import static dev.wavesmith.spirv.grammar.Capability.AtomicFloat16AddEXT;
import static dev.wavesmith.spirv.grammar.Capability.AtomicFloat16MinMaxEXT;
import static dev.wavesmith.spirv.grammar.Capability.AtomicFloat32AddEXT;
import static dev.wavesmith.spirv.grammar.Capability.AtomicFloat32MinMaxEXT;
import static dev.wavesmith.spirv.grammar.Capability.AtomicFloat64AddEXT;
import static dev.wavesmith.spirv.grammar.Capability.AtomicFloat64MinMaxEXT;
import static dev.wavesmith.spirv.grammar.Capability.DeviceEnqueue;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniform;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformArithmetic;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformClustered;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformShuffleRelative;
import static dev.wavesmith.spirv.grammar.Capability.GroupNonUniformVote;
import static dev.wavesmith.spirv.grammar.Capability.Groups;
import static dev.wavesmith.spirv.grammar.Capability.Kernel;
import static dev.wavesmith.spirv.grammar.Capability.LiteralSampler;
import static dev.wavesmith.spirv.grammar.Capability.Pipes;
import static dev.wavesmith.spirv.grammar.Capability.SubgroupDispatch;
import static dev.wavesmith.spirv.grammar.OperandKind.ACCESS_QUALIFIER;
import static dev.wavesmith.spirv.grammar.OperandKind.ADDRESSING_MODEL;
import static dev.wavesmith.spirv.grammar.OperandKind.CAPABILITY;
import static dev.wavesmith.spirv.grammar.OperandKind.CASES;
import static dev.wavesmith.spirv.grammar.OperandKind.DECORATION;
import static dev.wavesmith.spirv.grammar.OperandKind.DIM;
import static dev.wavesmith.spirv.grammar.OperandKind.EXECUTION_MODE;
import static dev.wavesmith.spirv.grammar.OperandKind.EXECUTION_MODEL;
import static dev.wavesmith.spirv.grammar.OperandKind.EXTENDED_OP;
import static dev.wavesmith.spirv.grammar.OperandKind.FUNCTION_CONTROL;
import static dev.wavesmith.spirv.grammar.OperandKind.GROUP_OPERATION;
import static dev.wavesmith.spirv.grammar.OperandKind.ID;
import static dev.wavesmith.spirv.grammar.OperandKind.IDS;
import static dev.wavesmith.spirv.grammar.OperandKind.IMAGE_FORMAT;
import static dev.wavesmith.spirv.grammar.OperandKind.IMAGE_OPERANDS;
import static dev.wavesmith.spirv.grammar.OperandKind.LITERAL;
import static dev.wavesmith.spirv.grammar.OperandKind.LITERALS;
import static dev.wavesmith.spirv.grammar.OperandKind.LOOP_CONTROL;
import static dev.wavesmith.spirv.grammar.OperandKind.MEMORY_ACCESS;
import static dev.wavesmith.spirv.grammar.OperandKind.MEMORY_MODEL;
import static dev.wavesmith.spirv.grammar.OperandKind.NUMBER;
import static dev.wavesmith.spirv.grammar.OperandKind.OP;
import static dev.wavesmith.spirv.grammar.OperandKind.OPTIONAL_ID;
import static dev.wavesmith.spirv.grammar.OperandKind.RESULT;
import static dev.wavesmith.spirv.grammar.OperandKind.SAMPLER_ADDRESSING_MODE;
import static dev.wavesmith.spirv.grammar.OperandKind.SAMPLER_FILTER_MODE;
import static dev.wavesmith.spirv.grammar.OperandKind.SELECTION_CONTROL;
import static dev.wavesmith.spirv.grammar.OperandKind.SOURCE_LANGUAGE;
import static dev.wavesmith.spirv.grammar.OperandKind.STORAGE_CLASS;
import static dev.wavesmith.spirv.grammar.OperandKind.STRING;
import static dev.wavesmith.spirv.grammar.OperandKind.TYPE;
import static dev.wavesmith.spirv.grammar.Requirement.needs;
import static dev.wavesmith.spirv.grammar.Requirement.since;
import static dev.wavesmith.spirv.grammar.Version.V1_1;
import static dev.wavesmith.spirv.grammar.Version.V1_3;
import static dev.wavesmith.spirv.grammar.Version.V1_4;

/** The instructions that compute modules use, named as in the specification less the {@code Op}. */
public enum Op implements Enumerant {
    Undef(1, TYPE, RESULT),
    Source(3, SOURCE_LANGUAGE, LITERAL, OPTIONAL_ID, STRING),
    SourceExtension(4, STRING),
    Name(5, ID, STRING),
    String(7, RESULT, STRING),
    Line(8, ID, LITERAL, LITERAL),
    Extension(10, STRING),
    ExtInstImport(11, RESULT, STRING),
    ExtInst(12, TYPE, RESULT, ID, EXTENDED_OP, IDS),
    MemoryModel(14, ADDRESSING_MODEL, MEMORY_MODEL),
    EntryPoint(15, EXECUTION_MODEL, ID, STRING, IDS),
    ExecutionMode(16, ID, EXECUTION_MODE),
    DeclareCapability(17, CAPABILITY),
    TypeVoid(19, RESULT),
    TypeBool(20, RESULT),
    TypeInt(21, RESULT, LITERAL, LITERAL),
    TypeFloat(22, RESULT, LITERAL),
    TypeVector(23, RESULT, ID, LITERAL),
    TypeImage(25, RESULT, ID, DIM, LITERAL, LITERAL, LITERAL, LITERAL, IMAGE_FORMAT, ACCESS_QUALIFIER),
    TypeSampler(26, RESULT),
    TypeSampledImage(27, RESULT, ID),
    TypeArray(28, RESULT, ID, ID),
    TypeStruct(30, RESULT, IDS),
    TypeOpaque(31, needs(Kernel), RESULT, STRING),
    TypePointer(32, RESULT, STORAGE_CLASS, ID),
    TypeFunction(33, RESULT, ID, IDS),
    TypeEvent(34, needs(Kernel), RESULT),
    TypeDeviceEvent(35, needs(DeviceEnqueue), RESULT),
    TypeReserveId(36, needs(Pipes), RESULT),
    TypeQueue(37, needs(DeviceEnqueue), RESULT),
    TypePipe(38, needs(Pipes), RESULT, ACCESS_QUALIFIER),
    ConstantTrue(41, TYPE, RESULT),
    ConstantFalse(42, TYPE, RESULT),
    Constant(43, TYPE, RESULT, NUMBER),
    ConstantComposite(44, TYPE, RESULT, IDS),
    ConstantSampler(45, needs(LiteralSampler), TYPE, RESULT, SAMPLER_ADDRESSING_MODE, LITERAL, SAMPLER_FILTER_MODE),
    ConstantNull(46, TYPE, RESULT),
    SpecConstantTrue(48, TYPE, RESULT),
    SpecConstantFalse(49, TYPE, RESULT),
    SpecConstant(50, TYPE, RESULT, NUMBER),
    SpecConstantComposite(51, TYPE, RESULT, IDS),
    SpecConstantOp(52, TYPE, RESULT, OP),
    Function(54, TYPE, RESULT, FUNCTION_CONTROL, ID),
    FunctionParameter(55, TYPE, RESULT),
    FunctionEnd(56),
    FunctionCall(57, TYPE, RESULT, ID, IDS),
    Variable(59, TYPE, RESULT, STORAGE_CLASS, OPTIONAL_ID),
    Load(61, TYPE, RESULT, ID, MEMORY_ACCESS),
    Store(62, ID, ID, MEMORY_ACCESS),
    CopyMemory(63, ID, ID, MEMORY_ACCESS, MEMORY_ACCESS),
    CopyMemorySized(64, needs(Addresses), ID, ID, ID, MEMORY_ACCESS, MEMORY_ACCESS),
    AccessChain(65, TYPE, RESULT, ID, IDS),
    InBoundsAccessChain(66, TYPE, RESULT, ID, IDS),
    PtrAccessChain(67, needs(Addresses, Capability.PhysicalStorageBufferAddresses), TYPE, RESULT, ID, ID, IDS),
    GenericPtrMemSemantics(69, needs(Kernel), TYPE, RESULT, ID),
    InBoundsPtrAccessChain(70, needs(Addresses), TYPE, RESULT, ID, ID, IDS),
    Decorate(71, ID, DECORATION),
    MemberDecorate(72, ID, LITERAL, DECORATION),
    VectorExtractDynamic(77, TYPE, RESULT, ID, ID),
    VectorInsertDynamic(78, TYPE, RESULT, ID, ID, ID),
    VectorShuffle(79, TYPE, RESULT, ID, ID, LITERALS),
    CompositeConstruct(80, TYPE, RESULT, IDS),
    CompositeExtract(81, TYPE, RESULT, ID, LITERALS),
    CompositeInsert(82, TYPE, RESULT, ID, ID, LITERALS),
    CopyObject(83, TYPE, RESULT, ID),
    SampledImage(86, TYPE, RESULT, ID, ID),
    ImageSampleExplicitLod(88, TYPE, RESULT, ID, ID, IMAGE_OPERANDS),
    ImageFetch(95, TYPE, RESULT, ID, ID, IMAGE_OPERANDS),
    ImageRead(98, TYPE, RESULT, ID, ID, IMAGE_OPERANDS),
    ImageWrite(99, ID, ID, ID, IMAGE_OPERANDS),
    Image(100, TYPE, RESULT, ID),
    ImageQueryFormat(101, needs(Kernel), TYPE, RESULT, ID),
    ImageQueryOrder(102, needs(Kernel), TYPE, RESULT, ID),
    ImageQuerySizeLod(103, needs(Kernel, Capability.ImageQuery), TYPE, RESULT, ID, ID),
    ImageQuerySize(104, needs(Kernel, Capability.ImageQuery), TYPE, RESULT, ID),
    ImageQueryLevels(106, needs(Kernel, Capability.ImageQuery), TYPE, RESULT, ID),
    ImageQuerySamples(107, needs(Kernel, Capability.ImageQuery), TYPE, RESULT, ID),
    ConvertFToU(109, TYPE, RESULT, ID),
    ConvertFToS(110, TYPE, RESULT, ID),
    ConvertSToF(111, TYPE, RESULT, ID),
    ConvertUToF(112, TYPE, RESULT, ID),
    UConvert(113, TYPE, RESULT, ID),
    SConvert(114, TYPE, RESULT, ID),
    FConvert(115, TYPE, RESULT, ID),
    ConvertPtrToU(117, needs(Addresses, Capability.PhysicalStorageBufferAddresses), TYPE, RESULT, ID),
    SatConvertSToU(118, needs(Kernel), TYPE, RESULT, ID),
    SatConvertUToS(119, needs(Kernel), TYPE, RESULT, ID),
    ConvertUToPtr(120, needs(Addresses, Capability.PhysicalStorageBufferAddresses), TYPE, RESULT, ID),
    PtrCastToGeneric(121, needs(Kernel), TYPE, RESULT, ID),
    GenericCastToPtr(122, needs(Kernel), TYPE, RESULT, ID),
    GenericCastToPtrExplicit(123, needs(Kernel), TYPE, RESULT, ID, STORAGE_CLASS),
    Bitcast(124, TYPE, RESULT, ID),
    SNegate(126, TYPE, RESULT, ID),
    FNegate(127, TYPE, RESULT, ID),
    IAdd(128, TYPE, RESULT, ID, ID),
    FAdd(129, TYPE, RESULT, ID, ID),
    ISub(130, TYPE, RESULT, ID, ID),
    FSub(131, TYPE, RESULT, ID, ID),
    IMul(132, TYPE, RESULT, ID, ID),
    FMul(133, TYPE, RESULT, ID, ID),
    UDiv(134, TYPE, RESULT, ID, ID),
    SDiv(135, TYPE, RESULT, ID, ID),
    FDiv(136, TYPE, RESULT, ID, ID),
    UMod(137, TYPE, RESULT, ID, ID),
    SRem(138, TYPE, RESULT, ID, ID),
    SMod(139, TYPE, RESULT, ID, ID),
    FRem(140, TYPE, RESULT, ID, ID),
    FMod(141, TYPE, RESULT, ID, ID),
    VectorTimesScalar(142, TYPE, RESULT, ID, ID),
    Dot(148, TYPE, RESULT, ID, ID),
    IAddCarry(149, TYPE, RESULT, ID, ID),
    ISubBorrow(150, TYPE, RESULT, ID, ID),
    UMulExtended(151, TYPE, RESULT, ID, ID),
    SMulExtended(152, TYPE, RESULT, ID, ID),
    Any(154, TYPE, RESULT, ID),
    All(155, TYPE, RESULT, ID),
    IsNan(156, TYPE, RESULT, ID),
    IsInf(157, TYPE, RESULT, ID),
    IsFinite(158, needs(Kernel), TYPE, RESULT, ID),
    IsNormal(159, needs(Kernel), TYPE, RESULT, ID),
    SignBitSet(160, needs(Kernel), TYPE, RESULT, ID),
    Ordered(162, needs(Kernel), TYPE, RESULT, ID, ID),
    Unordered(163, needs(Kernel), TYPE, RESULT, ID, ID),
    LogicalEqual(164, TYPE, RESULT, ID, ID),
    LogicalNotEqual(165, TYPE, RESULT, ID, ID),
    LogicalOr(166, TYPE, RESULT, ID, ID),
    LogicalAnd(167, TYPE, RESULT, ID, ID),
    LogicalNot(168, TYPE, RESULT, ID),
    Select(169, TYPE, RESULT, ID, ID, ID),
    IEqual(170, TYPE, RESULT, ID, ID),
    INotEqual(171, TYPE, RESULT, ID, ID),
    UGreaterThan(172, TYPE, RESULT, ID, ID),
    SGreaterThan(173, TYPE, RESULT, ID, ID),
    UGreaterThanEqual(174, TYPE, RESULT, ID, ID),
    SGreaterThanEqual(175, TYPE, RESULT, ID, ID),
    ULessThan(176, TYPE, RESULT, ID, ID),
    SLessThan(177, TYPE, RESULT, ID, ID),
    ULessThanEqual(178, TYPE, RESULT, ID, ID),
    SLessThanEqual(179, TYPE, RESULT, ID, ID),
    FOrdEqual(180, TYPE, RESULT, ID, ID),
    FUnordEqual(181, TYPE, RESULT, ID, ID),
    FOrdNotEqual(182, TYPE, RESULT, ID, ID),
    FUnordNotEqual(183, TYPE, RESULT, ID, ID),
    FOrdLessThan(184, TYPE, RESULT, ID, ID),
    FUnordLessThan(185, TYPE, RESULT, ID, ID),
    FOrdGreaterThan(186, TYPE, RESULT, ID, ID),
    FUnordGreaterThan(187, TYPE, RESULT, ID, ID),
    FOrdLessThanEqual(188, TYPE, RESULT, ID, ID),
    FUnordLessThanEqual(189, TYPE, RESULT, ID, ID),
    FOrdGreaterThanEqual(190, TYPE, RESULT, ID, ID),
    FUnordGreaterThanEqual(191, TYPE, RESULT, ID, ID),
    ShiftRightLogical(194, TYPE, RESULT, ID, ID),
    ShiftRightArithmetic(195, TYPE, RESULT, ID, ID),
    ShiftLeftLogical(196, TYPE, RESULT, ID, ID),
    BitwiseOr(197, TYPE, RESULT, ID, ID),
    BitwiseXor(198, TYPE, RESULT, ID, ID),
    BitwiseAnd(199, TYPE, RESULT, ID, ID),
    Not(200, TYPE, RESULT, ID),
    BitCount(205, TYPE, RESULT, ID),
    ControlBarrier(224, ID, ID, ID),
    MemoryBarrier(225, ID, ID),
    AtomicLoad(227, TYPE, RESULT, ID, ID, ID),
    AtomicStore(228, ID, ID, ID, ID),
    AtomicExchange(229, TYPE, RESULT, ID, ID, ID, ID),
    AtomicCompareExchange(230, TYPE, RESULT, ID, ID, ID, ID, ID, ID),
    AtomicCompareExchangeWeak(231, needs(Kernel), TYPE, RESULT, ID, ID, ID, ID, ID, ID),
    AtomicIIncrement(232, TYPE, RESULT, ID, ID, ID),
    AtomicIDecrement(233, TYPE, RESULT, ID, ID, ID),
    AtomicIAdd(234, TYPE, RESULT, ID, ID, ID, ID),
    AtomicISub(235, TYPE, RESULT, ID, ID, ID, ID),
    AtomicSMin(236, TYPE, RESULT, ID, ID, ID, ID),
    AtomicUMin(237, TYPE, RESULT, ID, ID, ID, ID),
    AtomicSMax(238, TYPE, RESULT, ID, ID, ID, ID),
    AtomicUMax(239, TYPE, RESULT, ID, ID, ID, ID),
    AtomicAnd(240, TYPE, RESULT, ID, ID, ID, ID),
    AtomicOr(241, TYPE, RESULT, ID, ID, ID, ID),
    AtomicXor(242, TYPE, RESULT, ID, ID, ID, ID),
    Phi(245, TYPE, RESULT, IDS),
    LoopMerge(246, ID, ID, LOOP_CONTROL),
    SelectionMerge(247, ID, SELECTION_CONTROL),
    Label(248, RESULT),
    Branch(249, ID),
    BranchConditional(250, ID, ID, ID, LITERALS),
    Switch(251, ID, ID, CASES),
    Return(253),
    ReturnValue(254, ID),
    Unreachable(255),
    LifetimeStart(256, needs(Kernel), ID, LITERAL),
    LifetimeStop(257, needs(Kernel), ID, LITERAL),
    GroupAsyncCopy(259, needs(Kernel), TYPE, RESULT, ID, ID, ID, ID, ID, ID),
    GroupWaitEvents(260, needs(Kernel), ID, ID, ID),
    GroupAll(261, needs(Groups), TYPE, RESULT, ID, ID),
    GroupAny(262, needs(Groups), TYPE, RESULT, ID, ID),
    GroupBroadcast(263, needs(Groups), TYPE, RESULT, ID, ID, ID),
    GroupIAdd(264, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupFAdd(265, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupFMin(266, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupUMin(267, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupSMin(268, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupFMax(269, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupUMax(270, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupSMax(271, needs(Groups), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    ReadPipe(274, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID),
    WritePipe(275, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID),
    ReservedReadPipe(276, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID, ID, ID),
    ReservedWritePipe(277, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID, ID, ID),
    ReserveReadPipePackets(278, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID),
    ReserveWritePipePackets(279, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID),
    CommitReadPipe(280, needs(Pipes), ID, ID, ID, ID),
    CommitWritePipe(281, needs(Pipes), ID, ID, ID, ID),
    IsValidReserveId(282, needs(Pipes), TYPE, RESULT, ID),
    GetNumPipePackets(283, needs(Pipes), TYPE, RESULT, ID, ID, ID),
    GetMaxPipePackets(284, needs(Pipes), TYPE, RESULT, ID, ID, ID),
    GroupReserveReadPipePackets(285, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID, ID),
    GroupReserveWritePipePackets(286, needs(Pipes), TYPE, RESULT, ID, ID, ID, ID, ID),
    GroupCommitReadPipe(287, needs(Pipes), ID, ID, ID, ID, ID),
    GroupCommitWritePipe(288, needs(Pipes), ID, ID, ID, ID, ID),
    EnqueueMarker(291, needs(DeviceEnqueue), TYPE, RESULT, ID, ID, ID, ID),
    EnqueueKernel(292, needs(DeviceEnqueue), TYPE, RESULT, ID, ID, ID, ID, ID, ID, ID, ID, ID, ID, IDS),
    GetKernelNDrangeSubGroupCount(293, needs(DeviceEnqueue), TYPE, RESULT, ID, ID, ID, ID, ID),
    GetKernelNDrangeMaxSubGroupSize(294, needs(DeviceEnqueue), TYPE, RESULT, ID, ID, ID, ID, ID),
    GetKernelWorkGroupSize(295, needs(DeviceEnqueue), TYPE, RESULT, ID, ID, ID, ID),
    GetKernelPreferredWorkGroupSizeMultiple(296, needs(DeviceEnqueue), TYPE, RESULT, ID, ID, ID, ID),
    RetainEvent(297, needs(DeviceEnqueue), ID),
    ReleaseEvent(298, needs(DeviceEnqueue), ID),
    CreateUserEvent(299, needs(DeviceEnqueue), TYPE, RESULT),
    IsValidEvent(300, needs(DeviceEnqueue), TYPE, RESULT, ID),
    SetUserEventStatus(301, needs(DeviceEnqueue), ID, ID),
    CaptureEventProfilingInfo(302, needs(DeviceEnqueue), ID, ID, ID),
    GetDefaultQueue(303, needs(DeviceEnqueue), TYPE, RESULT),
    BuildNDRange(304, needs(DeviceEnqueue), TYPE, RESULT, ID, ID, ID),
    NoLine(317),
    AtomicFlagTestAndSet(318, needs(Kernel), TYPE, RESULT, ID, ID, ID),
    AtomicFlagClear(319, needs(Kernel), ID, ID, ID),
    GetKernelLocalSizeForSubgroupCount(325, since(V1_1, SubgroupDispatch), TYPE, RESULT, ID, ID, ID, ID, ID),
    GetKernelMaxNumSubgroups(326, since(V1_1, SubgroupDispatch), TYPE, RESULT, ID, ID, ID, ID),
    GroupNonUniformElect(333, since(V1_3, GroupNonUniform), TYPE, RESULT, ID),
    GroupNonUniformAll(334, since(V1_3, GroupNonUniformVote), TYPE, RESULT, ID, ID),
    GroupNonUniformAny(335, since(V1_3, GroupNonUniformVote), TYPE, RESULT, ID, ID),
    GroupNonUniformAllEqual(336, since(V1_3, GroupNonUniformVote), TYPE, RESULT, ID, ID),
    GroupNonUniformBroadcast(337, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, ID, ID),
    GroupNonUniformBroadcastFirst(338, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, ID),
    GroupNonUniformBallot(339, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, ID),
    GroupNonUniformInverseBallot(340, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, ID),
    GroupNonUniformBallotBitExtract(341, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, ID, ID),
    GroupNonUniformBallotBitCount(
            342, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, GROUP_OPERATION, ID),
    GroupNonUniformBallotFindLSB(343, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, ID),
    GroupNonUniformBallotFindMSB(344, since(V1_3, Capability.GroupNonUniformBallot), TYPE, RESULT, ID, ID),
    GroupNonUniformShuffle(345, since(V1_3, Capability.GroupNonUniformShuffle), TYPE, RESULT, ID, ID, ID),
    GroupNonUniformShuffleXor(346, since(V1_3, Capability.GroupNonUniformShuffle), TYPE, RESULT, ID, ID, ID),
    GroupNonUniformShuffleUp(347, since(V1_3, GroupNonUniformShuffleRelative), TYPE, RESULT, ID, ID, ID),
    GroupNonUniformShuffleDown(348, since(V1_3, GroupNonUniformShuffleRelative), TYPE, RESULT, ID, ID, ID),
    GroupNonUniformIAdd(
            349,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformFAdd(
            350,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformIMul(
            351,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformFMul(
            352,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformSMin(
            353,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformUMin(
            354,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformFMin(
            355,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformSMax(
            356,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformUMax(
            357,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformFMax(
            358,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformBitwiseAnd(
            359,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformBitwiseOr(
            360,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformBitwiseXor(
            361,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformLogicalAnd(
            362,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformLogicalOr(
            363,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    GroupNonUniformLogicalXor(
            364,
            since(V1_3, GroupNonUniformArithmetic, GroupNonUniformClustered),
            TYPE,
            RESULT,
            ID,
            GROUP_OPERATION,
            ID,
            OPTIONAL_ID),
    PtrEqual(401, since(V1_4), TYPE, RESULT, ID, ID),
    PtrNotEqual(402, since(V1_4), TYPE, RESULT, ID, ID),
    PtrDiff(403, since(V1_4, Addresses), TYPE, RESULT, ID, ID),
    GroupNonUniformRotateKHR(4431, needs(Capability.GroupNonUniformRotateKHR), TYPE, RESULT, ID, ID, ID, OPTIONAL_ID),
    AtomicFMinEXT(
            5614,
            needs(AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT),
            TYPE,
            RESULT,
            ID,
            ID,
            ID,
            ID),
    AtomicFMaxEXT(
            5615,
            needs(AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT),
            TYPE,
            RESULT,
            ID,
            ID,
            ID,
            ID),
    AtomicFAddEXT(
            6035, needs(AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT), TYPE, RESULT, ID, ID, ID, ID);

    private final Row row;

    Op(int value, OperandKind... operands) {
        row = new Row(value, Requirement.NONE, operands);
    }

    Op(int value, Requirement requirement, OperandKind... operands) {
        row = new Row(value, requirement, operands);
    }

    @Override
    public Row row() {
        return row;
    }

    /** Overridden so that the call for every instruction needs no dispatch. */
    @Override
    public int value() {
        return row.value();
    }

    /** {@code OpCapability}'s constant is named otherwise, or it would hide the class {@link Capability}. */
    @Override
    public String spelling() {
        return this == DeclareCapability ? "Capability" : name();
    }

    /** Whether the first operand is the type of a result. */
    public boolean hasType() {
        return !operands().isEmpty() && operands().getFirst() == TYPE;
    }
}
