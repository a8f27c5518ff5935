// Just enough Vulkan to run a compute shader over one buffer, on Mesa's software device.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace gpu {

class vulkan_device {
public:
    /// The buffer is binding 0 of set 0.
    explicit vulkan_device(std::size_t bytes) : bytes_(bytes) {
        const auto instance = info<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
        succeed(vkCreateInstance(&instance, nullptr, &instance_));
        open(software_device());
        allocate();
        bind();
    }
    vulkan_device(const vulkan_device&) = delete;
    vulkan_device& operator=(const vulkan_device&) = delete;
    ~vulkan_device() {
        vkDestroyCommandPool(device_, commands_, nullptr);
        vkDestroyPipelineLayout(device_, layout_, nullptr);
        vkDestroyDescriptorPool(device_, sets_, nullptr);
        vkDestroyDescriptorSetLayout(device_, set_layout_, nullptr);
        vkDestroyBuffer(device_, buffer_, nullptr);
        vkFreeMemory(device_, memory_, nullptr);
        vkDestroyDevice(device_, nullptr);
        vkDestroyInstance(instance_, nullptr);
    }

    /// Runs the shader's `main` on a copy of `data`, and copies the buffer back.
    void run(const std::vector<std::uint32_t>& spirv, std::uint32_t groups, void* data) const {
        auto code = info<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        code.codeSize = spirv.size() * sizeof spirv[0];
        code.pCode = spirv.data();
        auto compute = info<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
        compute.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
        compute.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
        compute.stage.pName = "main";
        compute.layout = layout_;
        succeed(vkCreateShaderModule(device_, &code, nullptr, &compute.stage.module));
        VkPipeline pipeline{};
        succeed(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &compute, nullptr, &pipeline));
        std::memcpy(mapped_, data, bytes_);
        dispatch(pipeline, groups);
        std::memcpy(data, mapped_, bytes_);
        vkDestroyPipeline(device_, pipeline, nullptr);
        vkDestroyShaderModule(device_, compute.stage.module, nullptr);
    }

private:
    template <class Info>
    static Info info(VkStructureType type) {
        Info made{};
        made.sType = type;
        return made;
    }

    static void succeed(VkResult result) {
        if (result != VK_SUCCESS) throw std::runtime_error("Vulkan failed with " + std::to_string(result));
    }

    /// It has one family of queues and one type of memory, and they can do everything.
    [[nodiscard]] VkPhysicalDevice software_device() const {
        std::uint32_t count = 0;
        succeed(vkEnumeratePhysicalDevices(instance_, &count, nullptr));
        std::vector<VkPhysicalDevice> all(count);
        succeed(vkEnumeratePhysicalDevices(instance_, &count, all.data()));
        for (VkPhysicalDevice physical : all) {
            VkPhysicalDeviceProperties properties;
            vkGetPhysicalDeviceProperties(physical, &properties);
            if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return physical;
        }
        throw std::runtime_error("Vulkan has no software device. Is Mesa's installed?");
    }

    void open(VkPhysicalDevice physical) {
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        auto device = info<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
        device.queueCreateInfoCount = 1;
        device.pQueueCreateInfos = &queue;
        succeed(vkCreateDevice(physical, &device, nullptr, &device_));
        vkGetDeviceQueue(device_, 0, 0, &queue_);
        const auto pool = info<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
        succeed(vkCreateCommandPool(device_, &pool, nullptr, &commands_));
    }

    void allocate() {
        auto buffer = info<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
        buffer.size = bytes_;
        buffer.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
        succeed(vkCreateBuffer(device_, &buffer, nullptr, &buffer_));
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device_, buffer_, &needs);
        const VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, 0};
        succeed(vkAllocateMemory(device_, &memory, nullptr, &memory_));
        succeed(vkBindBufferMemory(device_, buffer_, memory_, 0));
        succeed(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_));
    }

    void bind() {
        constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        const VkDescriptorSetLayoutBinding binding{0, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
        const VkDescriptorSetLayoutCreateInfo bindings{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                                       1, &binding};
        succeed(vkCreateDescriptorSetLayout(device_, &bindings, nullptr, &set_layout_));
        const VkPipelineLayoutCreateInfo layout{
            VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout_, 0, nullptr};
        succeed(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_));
        const VkDescriptorPoolSize size{storage, 1};
        const VkDescriptorPoolCreateInfo pool{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
        succeed(vkCreateDescriptorPool(device_, &pool, nullptr, &sets_));
        const VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, sets_, 1,
                                              &set_layout_};
        succeed(vkAllocateDescriptorSets(device_, &set, &set_));
        const VkDescriptorBufferInfo whole{buffer_, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, 0, 0, 1, storage, nullptr, &whole, nullptr};
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }

    void dispatch(VkPipeline pipeline, std::uint32_t groups) const {
        const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, commands_,
                                              VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        VkCommandBuffer list{};
        succeed(vkAllocateCommandBuffers(device_, &one, &list));
        const auto begin = info<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        succeed(vkBeginCommandBuffer(list, &begin));
        vkCmdBindPipeline(list, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdBindDescriptorSets(list, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
        vkCmdDispatch(list, groups, 1, 1);
        succeed(vkEndCommandBuffer(list));
        auto submit = info<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
        submit.commandBufferCount = 1;
        submit.pCommandBuffers = &list;
        succeed(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
        succeed(vkQueueWaitIdle(queue_));
        vkFreeCommandBuffers(device_, commands_, 1, &list);
    }

    std::size_t bytes_;
    VkInstance instance_{};
    VkDevice device_{};
    VkQueue queue_{};
    VkCommandPool commands_{};
    VkBuffer buffer_{};
    VkDeviceMemory memory_{};
    void* mapped_ = nullptr;
    VkDescriptorSetLayout set_layout_{};
    VkPipelineLayout layout_{};
    VkDescriptorPool sets_{};
    VkDescriptorSet set_{};
};

} // namespace gpu
