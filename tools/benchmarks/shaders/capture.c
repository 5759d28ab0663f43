/* Builds one Vulkan pipeline in a driver, and writes what the driver says of each of its programs.
 *
 * Usage: capture DRIVER.so PREFIX ITEM...
 *   stage:BIT:FILE.spv   binding:SET:NUMBER:TYPE:COUNT   attribute:LOCATION:FORMAT   color:FORMAT
 * with Vulkan's numbers. Program N gives PREFIX.N.TITLE for each of its representations. */
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { MOST = 32, SETS = 4, PUSHED_BYTES = 128, ATTRIBUTE_BYTES = 16, LONGEST_FILE = 1 << 22 };

static PFN_vkGetInstanceProcAddr find;
static VkInstance instance;
static VkDevice device;

#define VK(name) ((PFN_vk##name)find(instance, "vk" #name))
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name

typedef struct {
    VkPipelineShaderStageCreateInfo stages[MOST];
    VkDescriptorSetLayoutBinding bindings[SETS][MOST];
    VkVertexInputAttributeDescription attributes[MOST];
    VkFormat colors[MOST];
    uint32_t stage_count, binding_counts[SETS], attribute_count, color_count;
    VkShaderStageFlags all_stages;
} Recipe;

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "capture: cannot %s\n", what);
        exit(1);
    }
}

static void open_device(const char *driver) {
    void *library = dlopen(driver, RTLD_NOW);
    require(library != NULL, "load the driver");
    *(void **)&find = dlsym(library, "vk_icdGetInstanceProcAddr");
    VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance_info = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application};
    require(VK(CreateInstance)(&instance_info, NULL, &instance) == VK_SUCCESS, "make an instance");
    uint32_t count = 1;
    VkPhysicalDevice physical;
    require(VK(EnumeratePhysicalDevices)(instance, &count, &physical) >= 0 && count == 1, "find a device");
    const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1, .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = 1, .ppEnabledExtensionNames = &extension};
    require(VK(CreateDevice)(physical, &info, NULL, &device) == VK_SUCCESS, "open the device");
}

static VkShaderModule read_module(const char *path) {
    static uint32_t words[LONGEST_FILE / sizeof(uint32_t)];
    FILE *file = fopen(path, "rb");
    require(file != NULL, "read a shader");
    VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO), .pCode = words,
                                     .codeSize = fread(words, 1, sizeof words, file)};
    fclose(file);
    VkShaderModule module;
    require(VK(CreateShaderModule)(device, &info, NULL, &module) == VK_SUCCESS, "make a module");
    return module;
}

static void add_item(Recipe *recipe, const char *item) {
    unsigned a, b, c, d;
    int path = 0;
    if (sscanf(item, "stage:%u:%n", &a, &path) == 1 && recipe->stage_count < MOST) {
        recipe->all_stages |= a;
        recipe->stages[recipe->stage_count++] = (VkPipelineShaderStageCreateInfo){
            TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = a, .module = read_module(item + path), .pName = "main"};
    } else if (sscanf(item, "binding:%u:%u:%u:%u", &a, &b, &c, &d) == 4 && a < SETS && recipe->binding_counts[a] < MOST) {
        recipe->bindings[a][recipe->binding_counts[a]++] = (VkDescriptorSetLayoutBinding){b, c, d, VK_SHADER_STAGE_ALL, NULL};
    } else if (sscanf(item, "attribute:%u:%u", &a, &b) == 2 && recipe->attribute_count < MOST) {
        recipe->attributes[recipe->attribute_count++] = (VkVertexInputAttributeDescription){a, 0, b, a * ATTRIBUTE_BYTES};
    } else {
        require(sscanf(item, "color:%u", &a) == 1 && recipe->color_count < MOST, "understand an item");
        recipe->colors[recipe->color_count++] = a;
    }
}

static VkPipelineLayout make_layout(const Recipe *recipe) {
    VkDescriptorSetLayout sets[SETS];
    for (int set = 0; set < SETS; set++) {
        VkDescriptorSetLayoutCreateInfo info = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                .bindingCount = recipe->binding_counts[set], .pBindings = recipe->bindings[set]};
        require(VK(CreateDescriptorSetLayout)(device, &info, NULL, &sets[set]) == VK_SUCCESS, "lay a set out");
    }
    VkPushConstantRange pushed = {VK_SHADER_STAGE_ALL, 0, PUSHED_BYTES};
    VkPipelineLayoutCreateInfo info = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = SETS, .pSetLayouts = sets,
                                       .pushConstantRangeCount = 1, .pPushConstantRanges = &pushed};
    VkPipelineLayout layout;
    require(VK(CreatePipelineLayout)(device, &info, NULL, &layout) == VK_SUCCESS, "lay the pipeline out");
    return layout;
}

static VkResult make_graphics(const Recipe *recipe, VkPipelineCreateFlags flags, VkPipeline *pipeline) {
    int has_patches = (recipe->all_stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != 0;
    VkVertexInputBindingDescription buffer = {0, MOST * ATTRIBUTE_BYTES, VK_VERTEX_INPUT_RATE_VERTEX};
    VkPipelineColorBlendAttachmentState writes[MOST];
    for (int color = 0; color < MOST; color++) {
        writes[color] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    }
    VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkGraphicsPipelineCreateInfo info = {
        TYPE(GRAPHICS_PIPELINE_CREATE_INFO), .flags = flags, .layout = make_layout(recipe),
        .stageCount = recipe->stage_count, .pStages = recipe->stages,
        .pNext = &(VkPipelineRenderingCreateInfo){TYPE(PIPELINE_RENDERING_CREATE_INFO),
            .colorAttachmentCount = recipe->color_count, .pColorAttachmentFormats = recipe->colors,
            .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT},
        .pVertexInputState = &(VkPipelineVertexInputStateCreateInfo){TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
            .vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &buffer,
            .vertexAttributeDescriptionCount = recipe->attribute_count, .pVertexAttributeDescriptions = recipe->attributes},
        .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
            .topology = has_patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pTessellationState = &(VkPipelineTessellationStateCreateInfo){TYPE(PIPELINE_TESSELLATION_STATE_CREATE_INFO),
            .patchControlPoints = 3},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
            .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
            .cullMode = VK_CULL_MODE_BACK_BIT, .lineWidth = 1},
        .pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
            .rasterizationSamples = VK_SAMPLE_COUNT_4_BIT},
        .pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO),
            .depthTestEnable = VK_TRUE, .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_LESS},
        .pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
            .attachmentCount = recipe->color_count, .pAttachments = writes},
        .pDynamicState = &(VkPipelineDynamicStateCreateInfo){TYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
            .dynamicStateCount = 2, .pDynamicStates = dynamic}};
    return VK(CreateGraphicsPipelines)(device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static VkPipeline make_pipeline(const Recipe *recipe) {
    VkPipelineCreateFlags flags = VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
    VkPipeline pipeline;
    if (recipe->all_stages == VK_SHADER_STAGE_COMPUTE_BIT) {
        VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), .flags = flags,
                                            .stage = recipe->stages[0], .layout = make_layout(recipe)};
        require(VK(CreateComputePipelines)(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline) == VK_SUCCESS, "build it");
    } else {
        require(make_graphics(recipe, flags, &pipeline) == VK_SUCCESS, "build it");
    }
    return pipeline;
}

static void write_program(VkPipeline pipeline, uint32_t number, const char *prefix) {
    enum { FORMS = 4 };
    static char texts[FORMS][LONGEST_FILE];
    VkPipelineExecutableInfoKHR program = {TYPE(PIPELINE_EXECUTABLE_INFO_KHR), .pipeline = pipeline, .executableIndex = number};
    VkPipelineExecutableInternalRepresentationKHR forms[FORMS];
    for (int form = 0; form < FORMS; form++) {
        texts[form][0] = 0;
        forms[form] = (VkPipelineExecutableInternalRepresentationKHR){
            TYPE(PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR), .dataSize = LONGEST_FILE, .pData = texts[form]};
    }
    uint32_t count = FORMS;
    require(VK(GetPipelineExecutableInternalRepresentationsKHR)(device, &program, &count, forms) >= 0, "get its text");
    for (uint32_t form = 0; form < count; form++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s.%u.%s", prefix, number, forms[form].name);
        FILE *file = fopen(path, "w");
        require(file != NULL && fputs(texts[form], file) >= 0 && fclose(file) == 0, "write its text");
    }
}

int main(int count, char **arguments) {
    static Recipe recipe;
    require(count > 3, "start without a driver, a prefix and items");
    open_device(arguments[1]);
    for (int index = 3; index < count; index++) {
        add_item(&recipe, arguments[index]);
    }
    VkPipelineInfoKHR info = {TYPE(PIPELINE_INFO_KHR), .pipeline = make_pipeline(&recipe)};
    uint32_t programs = 0;
    VK(GetPipelineExecutablePropertiesKHR)(device, &info, &programs, NULL);
    for (uint32_t number = 0; number < programs; number++) {
        write_program(info.pipeline, number, arguments[2]);
    }
    return 0;
}
