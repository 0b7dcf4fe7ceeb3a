"""Chinese words that mostly build predicates. Model-written lists, with fitted weights.

The segmenter calls both 扩大 and 控制 verbs, but 控制参数 is a term and 扩大规模 is a verb and its
object. They are evidence only, so 生成模型 can still be a term.
"""

from multiword.arrays import unique
from multiword.counting.keys import KeyTable
from multiword.languages.lexicon import word_keys


def _keys(words: str) -> KeyTable:
    return KeyTable(unique(word_keys(words.split())))


TRANSITIVE = _keys(
    """增加 减少 降低 减轻 减小 增大 扩大 缩小 缩短 延长 增强 削弱 提升 推进 完善 改善 改变
    转变 保证 保持 维护 实现 实施 展开 贯彻 落实 解决 克服 消除 消灭 阻止 打破 摆脱 满足
    适应 符合 遵循 遵守 违反 负有 享有 具备 承担 担任 参加 参与 加入 进入 走向 面对 接受
    受到 遭受 获取 寻找 寻求 追求 争取 创造 创建 确立 制定 制订 构建 建成 形成 构成 产生
    呈现 体现 反映 揭示 强调 重视 忽视 注重 关注 注意 把握 掌握 了解 抓住 办好 完成 达成
    使用 选用 借助 依靠 借鉴 引进 吸引 鼓励 帮助 引导 培养 培育 调动 激发 丧失 失去 放弃
    反对 超过 超越 节省 节约 消耗 占用 占据 占有 兼顾 尊重 弘扬 发扬 振兴 巩固 健全 理顺
    拓宽 开拓 开辟 奠定 打开 删除 添加 修改 查看 指定 调用 返回 生成 确定 决定 取决 适合
    允许 禁止 提示 告诉 看到 发现 发生 给予 赋予 带来 经历 保留 保存 取消 停止 开始 继续
    趋于 处于 位于 在于 搞 抓 办 讲 做 用 占 居 获 起 呈"""
)
"""Verbs that nearly always take the noun after them as an object."""
OFTEN_TRANSITIVE = _keys(
    """发展 改造 改革 改进 调整 优化 更新 保护 保障 治理 建设 开发 协调 集中 整理 整顿 规范
    强化 支持 支援 影响 促使 推广 普及 选择 处理 分析 研究 认识 理解 解释 描述 表示 表达
    定义 记录 计算 执行 运行 安装 配置 设置 连接 发送 接收 读取 访问 检查 加载 启动 关闭
    提取 构造 设计 求解 验证 训练"""
)
"""Verbs that as often modify it."""
MANNER = _keys(
    """大大 大力 努力 认真 正确 切实 深入 全面 坚决 始终 迅速 尽快 及时 重新 初步 明确 特别
    比较 极大 更为 相当 高度 密切 紧密 共同 互相 相互 直接 完全 基本 彻底 大胆 刚刚 不
    不可 难 有 去 来 本 一"""
)
"""Words that stand before a verb or an adjective."""
ENDINGS = _keys(
    """起来 出来 下去 下来 出 成 入 好 上 们 方面 看 讲 说 说来 来讲 证明
    显示 可知 出发 相比 相关 在于 较多 多 大 高 低 少 快 困难 容易 落后 下降
    增加 减少 降低 完成 形成 存在 不足"""
)
"""Complements and predicates, with which a clause ends."""
