"""Chinese words whose class is settled here rather than by the segmenter's dictionary."""

from multiword.languages.tags import Tag, listed

CLASSES = listed(
    {
        Tag.DETERMINER: """这 那 该 此 其 各 每 某 一个 一种 一些 一类 一项 一系列 一条 一组
            一次 一套 一批 一位 这个 这种 这些 这一 这类 那些 某些 各种 各个 各类 每个 所有
            任何 许多 很多 若干 几个 几种 两个 两种 三个 三种 四个 多种 多个 其他 其它 上述
            下列 以下 以上 如下""",
        Tag.PREPOSITION: """在 从 把 被 对 将 于 以 为 由 给 让 使 跟 到 至 按 基于 针对 通过
            根据 对于 关于 由于 随着 按照 为了 作为 经过 用于 使得 除了 来自 有关 之间 之后
            之前 之中 之一 以来 以后 以前 当中 来说 而言 来看""",
        Tag.CONJUNCTION: """和 与 及 或 而 且 但 则 若 如 即 以及 或者 并且 而且 但是 因此
            所以 因为 如果 虽然 然而 同时 从而 进而 然后 首先 其次 最后 此外 另外 例如 比如
            即使 不仅 并 等 等等 一方面 另一方面 总之 可见""",
        Tag.PRONOUN: """我 你 他 她 它 谁 我们 你们 他们 她们 它们 人们 本文 本章 本节 文中
            笔者 其中 什么 如何 怎样 怎么 为何 您""",
        Tag.AUXILIARY: "是 就是 不是 也是 都是 还是 只是 而是 正是 具有 没有 成为 有着 称为 属于",
        Tag.MODAL: """要 会 可以 能够 应该 应当 必须 不能 需要 不会 难以 得以 才能 只能 将会 还要
            可能 是否 能否 可否 无法 无需 不必 不要 未能 不得 不应 应能 可用于 能为""",
        Tag.PARTICLE: """的 了 着 著 之 所 吗 呢 吧 啊 也 都 就 还 又 很 更 却 才 已 便 较 仍 曾
            已经 正在 非常 十分 更加 进一步 仍然 往往 通常 一直 逐渐 逐步 不断 分别 尤其 甚至
            越来越 日益 较为 极为 尚未 并不 不再 不断地 有效地 很大 很好 较好 更好 较大 较高
            目前 近年来 当前 亦 亦可 均可 也可 即可 反之亦然 依此类推""",
        Tag.LIGHT_VERB: """进行 提出 认为 表明 采用 给出 得到 得出 介绍 包括 指出
            导致 造成 加以 予以 取得 获得 达到 提供 引入 探讨 阐述 运用 提高 加强 促进 建立
            说明 考虑 引起 加快 加大 推动 坚持 缺少 缺乏 参见 装有 带有 含有 拥有 包含 涉及 确保
            避免 防止 充满 搞好 做好 抓好 深化 树立 发挥 开展 实行 采取 面临 出现 变得 变成 显得
            做出 作出 找出 看出 意味着 有助于 有利于 以利于 取决于 相当于 当作 看作 视为 叫做
            称作""",
        Tag.VAGUE: """重要 主要 不同 一定 相应 相同 类似 良好 具体 明显 显著 巨大 大量 整个 新
            好 新型 传统 现有 已有 原有 常用 常见 一般 简单 充分 广泛 必要 特定 适当 合理 真正
            根本 重大 有效 实际 所谓 全部 严重 积极 丰富 典型 众多 某种 第一 第二 第三""",
        Tag.GENERIC: """方面 情况 问题 结果 作用 意义 特点 基础 过程 时候 程度 基础上 条件下
            情况下 原因 目的 内容 优点 缺点 不足 效果 角度 现状 例子 文章 论文 作者 文献 摘要
            关键词""",
        Tag.NOMINAL_VERB: "利用",
        Tag.ATTRIBUTE: "本地 自我 自主 各向 随机 实时 同步 异步 相对 绝对 在线 离线",
        Tag.UNIT: "元 万元 亿元 美元 万美元 亿美元 万吨 公斤 公里 公顷 亩 万亩 页",
        Tag.PREFIX: "中 内 上 下 里 时 后 前 来 去 得 有 无 不 没 未 再 最 太 可 当 个",
        Tag.DATE: "年 月 日 年代 世纪",
    }
)

COUNTERS = "个张台封头位名项条种件本篇份只家批些块辆座所套例句颗把场"
"""Measure words that only count. Others, as in 三维 and 二次, also classify."""

JIEBA_TAGS = listed(
    {
        Tag.NOUN: "n nz ng nt j",
        Tag.PROPER: "nr ns nrt nrfg",
        Tag.NOMINAL_VERB: "vn an",
        Tag.VERB: "v vd vg vi vq",
        Tag.ADJECTIVE: "a ad ag z",
        Tag.ATTRIBUTE: "b",
        Tag.ADVERB: "d dg df",
        Tag.MEASURE: "m mq mg q",
        Tag.PLACE: "f s",
        Tag.DATE: "t tg",
        Tag.IDIOM: "i l",
        Tag.PRONOUN: "r rr rz rg",
        Tag.PREPOSITION: "p",
        Tag.CONJUNCTION: "c",
        Tag.PARTICLE: "u ud ug uj ul uv uz y e o",
    }
)
