"""The systems of the paper's tables, and the MUC precision, recall and F that it prints for them."""

BASELINES = ("Maxent", "J48", "SVM")

# Each row's criterion and min_support.
DESCENTS = {
    "Max_Inst_Amount": ("max_inst_amount", 1),
    "32-Max_PosInst_Ratio": ("max_posinst_ratio", 32),
    "64-Min_Info_Entropy": ("min_info_entropy", 64),
    "32-Min_Inst_Amount": ("min_inst_amount", 32),
    "64-Max_PosInst_Amount": ("max_posinst_amount", 64),
}

# Stands for IDGen in the plots. It is fixed beforehand, as the best row of the paper's Table 1.
FOCUS = "32-Min_Inst_Amount"

GENRES = {1: "bn", 2: "nw"}

PRINTED = {
    1: {
        "Maxent": (0.586, 0.524, 0.553),
        "J48": (0.574, 0.532, 0.552),
        "SVM": (0.570, 0.528, 0.548),
        "Max_Inst_Amount": (0.585, 0.528, 0.548),
        "32-Max_PosInst_Ratio": (0.589, 0.526, 0.556),
        "64-Min_Info_Entropy": (0.586, 0.528, 0.555),
        "32-Min_Inst_Amount": (0.627, 0.510, 0.562),
        "64-Max_PosInst_Amount": (0.625, 0.510, 0.561),
    },
    2: {
        "Maxent": (0.532, 0.617, 0.571),
        "J48": (0.533, 0.630, 0.577),
        "SVM": (0.527, 0.624, 0.571),
        "Max_Inst_Amount": (0.537, 0.623, 0.576),
        "32-Max_PosInst_Ratio": (0.538, 0.614, 0.573),
        "64-Min_Info_Entropy": (0.537, 0.624, 0.577),
        "32-Min_Inst_Amount": (0.538, 0.618, 0.575),
        "64-Max_PosInst_Amount": (0.537, 0.621, 0.575),
    },
}

FOOTNOTES = {
    (1, "Max_Inst_Amount"): "As printed. It does not follow from the printed P and R, which give 55.5."
}
