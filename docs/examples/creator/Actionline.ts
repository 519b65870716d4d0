import { ActionlinePlayer } from "@actionline/core/cocos";
import { _decorator } from "cc";

@_decorator.ccclass("Actionline")
export class Actionline extends ActionlinePlayer {}
