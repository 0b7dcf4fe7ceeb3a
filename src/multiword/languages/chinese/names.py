"""Chinese names of people, places and organisations, told by their words and characters.

rjieba's tags are only a hint: its dictionary has 深度 as a place and 卫星 as a person.
"""

import polars as pl

from multiword.languages.characters import folded
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.wordlists import zipf_frequencies


def _one_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_SURNAME = (
    "(?:[王李刘陈杨赵吴徐孙朱郭郑宋韩冯邓曹彭肖潘袁蔡蒋杜魏吕沈姚卢崔谭廖贾韦邹孟秦邱薛尹闫阎"
    "侯郝邵龚覃俞庞樊殷翟倪聂詹耿邢裴靳祁阮柯牟翁饶滕瞿褚娄戚岑闵邬臧卞姬栾刁甄佟鲍傅唐董虞]"
    "|欧阳|司马|诸葛|司徒)"
)
_ALSO_SURNAME = (
    "[张黄周马胡林高罗许曾田于余叶程苏任姜钟陆汪范金石夏方白熊江段雷龙黎史陶贺毛顾万钱严洪温"
    "康施牛齐易常颜庄章辛柳骆梅盛童霍纪舒屈季谷宁蓝艾习迟安尚兰关包成华贝费卓何谢丁武戴莫孔汤"
    "乔赖鲁葛伍毕岳芦涂欧尉凌苗祝焦喻柴蒲窦穆梁冀荣曲容项向左池辜冼]"
)
"""Surnames that begin ordinary words too: 高压, 方差."""
_GIVEN = (
    "[国明华志建小永德光平军玉春云晓敏英东元林忠海金成庆新秀仁伯兴民中山安宝学世龙正昌俊士荣义"
    "伟丽立良兵福振贵杰君芳清刚宏祖亚和夫飞克凤宇思继武强树梅峰兰诚先宗少祥南玲章松维康达敬斌"
    "守嘉贤鹏才廷洪瑞鸿书汉景红美亮承健广朝恩铁霞辉坚希启珍胜奇彦慧喜燕锡阳仲臣雄勇邦江治贞善"
    "岩利延雪青友远泉凯顺绍卫崇乐寿剑秋吉恒惠萍汝孝铭卿智宁川炳超怀泰毅麟莉儒谦博富旭莲泽佳锦"
    "济浩栋霖艳桂芬茂鸣翰佩兆涛森盛耀琴虎婷奎裕龄丹润秉雅鹤锋静尧宪勤欣琦琪培昭勋禹娟炎薇瑜逸"
    "文家大天一长生子磊洋娜琳晶颖倩婧璐鑫昊轩涵怡彬岚镕瑾淑翠凡坤岐琛桐楠晖钧钢震桥]"
)
_SYLLABLE = (
    "[斯尔克拉特夫里阿德卡布格罗尼维巴科普亚纳瓦奥诺基马塔洛利伊萨西蒂雷哈多莱托帕姆弗达米勒莫"
    "迪埃贝兰曼加奇赫鲁耶塞伯茨索吉波圣伦比什库菲古安戈列林梅沃恩韦法朗博坦霍图切乌杜森涅兹威"
    "雅希堡穆顿福凯努艾麦文内玛谢默哥扎金杰佩费娜瑟皮彼卢劳蒙施沙泰佐齐路丁乔坎约摩苏罕辛查舍"
    "爱厄迈丽温夏士宾登逊捷昂撒桑肯泽娃莎佛赖邦甫娅奎潘翰纽芬莉滕赛尤廉柯珀琳妮汉毕柏伽芙黛逊"
    "詹姬琼珊琪蕾锡腊冈茜黎梵兹侬讷那易汀根本晓钦廷富申万旺贾奈侯因]"
)
"""The characters with which foreign names are spelt."""
_DRUG = "(?:[汀芬韦]|[西匹福]林|洛尔|普利|沙坦|卡因|洛因|替尼|莫司)$"
_PLACE = _one_of(
    """省 市 县 州 郡 镇 乡 村 区 岛 湾 港 江 河 湖 山 峰 路 街 桥 寺 宫 城 峡 堡 洲 洋 海
    [和王帝民众]国 园 楼 堂 门 庄 滩 岭 陵 广场 平原 高原 盆地 山脉 沙漠 机场 水库 铁路"""
)
_BODY = _one_of(
    """公司 集团 银行 大学 学院 中学 小学 学校 医院 研究所 研究院 科学院 设计院 法院 检察院
    委员会 协会 学会 基金会 联合会 商会 工会 议会 国会 大会 理事会 常委会 组委会 办公室 办事处
    出版社 杂志社 通讯社 报社 电视台 电台 日报 晚报 时报 学报 博物馆 图书馆 纪念馆 使馆 领事馆
    剧院 饭店 酒店 宾馆 俱乐部 联盟 同盟 共同体 实验室 中心 交易所 军区 舰队 政协 人大 中央 组织
    支队 总队 [^全结格大布]局 [^内南北东西中全干局头胸腹背面颈顶底根下上外]部 厅 [^签部]署 厂 委
    [^排军部团]队 [^集社]团 [^入建]党 联 院 委会 党校 解放军 代表团 条约 公约"""
)
_ANY_PLACE = "(?:城市|上市|农村|地区|人海)$"
_NATIONAL = _one_of("全国 中央 国家 国际 世界 中华 中共 联合国 国务院 亚太 最高人民 解放军")
_PLACE_ENDS_SO = "(?:[州阳安宁川县郡亚城陵门山江]|[^来驻进赴在离抵返回]京)$"
_NO_GIVEN_NAME = "[氏家某姓性化感度率法学式素剂酸体物类型器者们的了说等和与在是对为朝代]$"
TITLES = """同志 先生 女士 小姐 教授 博士 院士 老师 医生 律师 记者 作家 主席 总理 总统 首相
    总书记 书记 委员长 委员 部长 省长 市长 县长 局长 厅长 院长 校长 厂长 会长 主任 经理 总经理
    董事长 总裁 大使 外长 将军 教练 选手 队员 名将 夫人 说"""
"""Words that stand next to a person's name."""
_EVERYDAY = 4.0
_FAMILIAR = 3.35
"""The Zipf frequency from which the dictionary's false places are among those below."""
_ORDINARY = """城市 东西 外国 美丽 英雄 福利 哥哥 城镇 太阳 上市 海洋 爱国 共和国 深度 王国 建国
    长大 都市 回国 入口 伦理 关联 大桥 巴士 青春 山区 普及 南北 大街 新鲜 东南 古典 神圣 中断
    治安 海滩 加盟 台风 新建 海峡 城堡 大都 礼拜 海关 大国 平原 庆典 上台 契约 朝廷 山脉 海湾
    长度 湖泊 法西斯 嘉宾 上街 大海 日志 大城市 赞美 加密 江湖 英里 高原 上路 古城 吉他 上门
    广义 治国 太平 山寨 安宁 河谷 西瓜 高山 新城 吉利 商城 滨海 开国 阴阳 三角洲 冰川 山峰 山水
    波及 美化 入门 河水 立马 长寿 江山 河口 新区 海滨 登山 黑洞 深渊 香水 山坡 贵宾 中西 大洋
    天国 下山 山林 美德 小国 山村 天桥 新春 池塘 海鲜 自治州 自治县 自治区 密封 山庄 山羊 新旧
    美感 莫非 南瓜 太极 欢庆 河里 深海 上山 中路 夕阳 远古 塞车 大坝 大汉 法典 中风 兴旺 缅怀
    四海 广为 开朗 朝野 海岛 诸国 兴国 莫大 云集 牡丹 都城 大河 山河 河川 泉水 满意度 珍藏 越野
    归国 大江 大都市 维度 象牙 上岗 上马 墨水 天黑 山丘 山洞 立国 青山 海港 远洋 二哥 北风 千古
    扎根 旧城 蓝牙 大山 广度 爱美 串联 港湾 湖水 白马 上古 重镇 非营利 苏打 黑市 深水 滑坡 湖区
    馆藏 恩典 江河 黑马 富国 朝圣 河畔 冰山 安顿 拜拜 湖畔 内河 大洲 歇斯底里 上楼 满嘴 绵羊
    罗列 古镇 河马 石桥 入市 喜庆 兴隆 宜居 下海 山川 文明 明星 阳光 安静 高峰 荣耀 光荣 宝贵
    雷达 祖先 康复 温泉 华丽 宁静 黎明 金刚 高明 陆军 王子 孙子 胡子 叶子 王朝 林立 白云 严正
    方正 高超 高雅 金黄 白金 黄金 江水 蓝光 蓝天 洪水 武林 田园 高中 高水平 高中生 高大 高达
    成长 成立 成才 成人 成文 安康 关爱 安乐 常春 包子 李子 石英 方林 乔木 巧克力 加速卡 高尔夫
    马拉松 比基尼 麦克 乌托邦 沙拉 纳米 比特 摩托 科普 多达 多谢 瓦斯 瓦特 赫兹 卢布 卢比 克拉
    拜托 登基 勒索 荷尔蒙 尼古丁 阿米巴 卡路里 马赛克 海洛因 布尔 沙龙 博爱 斯文 安培 马达
    交易所 音乐会 联合会 国家队 国际化 通讯社 黑社会 解放区 美术馆 商学院 法学院 医学院 马戏团
    联谊会 音乐厅 加工厂 四合院 联合体 党组织 中央银行 党委 纪委 中小学 新农村 杨树 杨梅 杜仲
    杜鹃 陈旧 陈述 陈列 陈设 陈皮 陈年 王妃 王后 王府 王爷 王公 王位 孙女 朱砂 朱红 庞大 殷勤
    伏安"""
"""Words that the rules or the dictionary would take for names."""
_FAMILIAR_NAMES = """莫斯科 贝多芬 耶稣 孔子 鲁迅 曹操 华为 微软 腾讯 百度 谷歌 索尼 白宫 桂林
    石家庄 列宁 牛顿 牛津 欧盟 东盟 中共 党中央 解放军 共青团 联合国 吉隆坡 夏威夷 黎巴嫩 慕尼黑
    阿富汗 迈阿密 孟加拉 立陶宛 乌干达 马其顿 毛泽东 周恩来 蒋介石 高斯 亚太 欧共体 独联体
    南联盟"""
"""And names that both would miss."""


def are_names(phrases: pl.DataFrame, segmenter: Segmenter) -> pl.Series:
    """Whether each phrase is a name.

    The columns are its `form`; its number of `words`; the characters of the `first`; whether it is
    a `clause`, by a verb or the like inside it; and whether it ever stands by a `title`.
    """
    forms = folded("\n".join(phrases["form"].to_list())).split("\n")
    form, words, first = pl.col("form"), pl.col("words"), pl.col("first")
    phrases = phrases.with_columns(form=pl.Series(forms)).with_columns(
        first=form.str.slice(0, first),
        ends=form.str.contains(f"(?:{_BODY}|{_PLACE})$") & ~form.str.contains(_ANY_PLACE),
    )
    # Few phrases end like a name, and only those and single words are looked up.
    asked = phrases.filter(pl.col("ends") | (words == 1))
    named = _names_among(pl.concat([asked["first"], asked["form"]]), segmenter).implode()
    begins = first.is_in(named) | form.str.contains(f"^(?:{_NATIONAL}.{{4}}|{_SYLLABLE}{{3}})")
    # The dictionary has 重点中学 as it has 清华大学.
    generic = (words > 1) & first.is_in(_everyday(asked["first"]).implode())
    generic &= ~form.str.contains(f"^(?:{_NATIONAL}|人民)")
    lone = form.str.len_chars() == words
    return phrases.select(
        (form.is_in(named) & (~generic | begins))
        | (pl.col("ends") & begins & (words > 1) & ~pl.col("clause"))
        | form.str.contains("^[A-Z][A-Za-z]+ ?(?:公司|集团|大学|基金会)$|^..+[日晚时]报$")
        | form.str.contains(f"{_SYLLABLE}[·•・‧].*{_SYLLABLE}$")
        | ((words > 2) & ~pl.col("clause") & form.str.contains("(?:基金会|学会|研究所|出版社)$"))
        | (lone & form.str.contains("^..[县镇乡村]$"))
        | ((words > 1) & (_foreign(form, 3) | _person(form)))
        | ((words > 1) & pl.col("title") & _might_be_person(form))
        | (lone & form.str.contains(f"^{_SURNAME}..$") & _might_be_person(form))
    ).to_series()


def _names_among(words: pl.Series, segmenter: Segmenter) -> pl.Series:
    """Those that are names in the segmenter's dictionary."""
    words = words.filter(words.str.len_chars() > 1).unique()
    tags = dict(segmenter.jieba.tag("\n".join(words.to_list()), False))
    table = pl.DataFrame(
        {"word": words, "tag": list(map(tags.get, words.to_list())), "zipf": _zipf(words)},
        schema_overrides={"tag": pl.String},
    )
    word, tag, size = pl.col("word"), pl.col("tag"), pl.col("word").str.len_chars()
    place = (pl.col("zipf") >= _FAMILIAR) | word.str.contains(f"{_PLACE_ENDS_SO}|.{{2}}{_PLACE}$")
    nearly_foreign = (size > 2) & (word.str.count_matches(_SYLLABLE) >= size - 1)
    nearly_foreign &= word.str.contains(f"{_SYLLABLE}$") & ~word.str.contains(f"{_DRUG}|[法文]$")
    person = word.str.contains(f"^(?:{_SURNAME}..|.{_GIVEN}.|..{_GIVEN})$") | (tag == "nrfg")
    person &= _might_be_person(word)
    name = (
        ((tag == "ns") & place)
        | (tag.is_in(["ns", "nr", "nrt", "nrfg"]) & (_foreign(word, 2) | nearly_foreign))
        | ((tag == "nz") & _foreign(word, 3))
        | (tag.is_in(["nr", "nrfg"]) & (_person(word) | person))
        | (tag.is_in(["nr", "nz"]) & word.str.contains("..[省市县州港]$"))
        | (tag.is_in(["nt", "j"]) & word.str.contains(f".(?:{_BODY}|[会社军报])$"))
        | word.is_in(_FAMILIAR_NAMES.split())
    )
    return table.filter(name & ~word.is_in(_ORDINARY.split()))["word"]


def _zipf(words: pl.Series) -> pl.Series:
    return pl.Series(zipf_frequencies("zh").of(words.to_list()).astype(float))


def _everyday(words: pl.Series) -> pl.Series:
    words = words.unique()
    return words.filter(_zipf(words) >= _EVERYDAY)


def _foreign(word: pl.Expr, shortest: int) -> pl.Expr:
    return word.str.contains(f"^{_SYLLABLE}{{{shortest},}}$") & ~word.str.contains(_DRUG)


def _person(word: pl.Expr) -> pl.Expr:
    """A surname and a given name, by the characters alone."""
    given = f"{_SURNAME}(?:{_GIVEN}.?|.{_GIVEN})|{_ALSO_SURNAME}{_GIVEN}{{2}}|[张胡]{_GIVEN}"
    return word.str.contains(f"^(?:{given})$") & ~word.str.contains(_NO_GIVEN_NAME)


def _might_be_person(word: pl.Expr) -> pl.Expr:
    shaped = word.str.contains(f"^(?:{_SURNAME}|{_ALSO_SURNAME})..?$")
    return shaped & ~word.str.contains(f"{_NO_GIVEN_NAME}|{_one_of(TITLES)}$|[副老总]$")
